import { Argument, Option, type Command } from 'commander';
import { serverSchema, topicSchema } from '../../model/phone';
import { SCRIPTS, type Shell } from '../completion/scripts';
import type { DoctorOptions } from '../doctor';
import type { PhoneOptions } from '../phone';
import { parsedBy } from './arguments';

export function addSetupCommands(program: Command): void {
  program
    .command('doctor')
    .description('check all that Panelight needs, and say how to fix what fails')
    .option('--json', 'as JSON')
    .option('--notify', 'also send a test notification')
    .addOption(
      new Option(
        '--self-test',
        'try detection, the icon, a notification and the jump on a stand-in agent',
      ).conflicts('notify'),
    )
    .action(async (options: DoctorOptions & { selfTest?: boolean }) =>
      options.selfTest
        ? (await import('../self-test')).selfTest(options)
        : (await import('../doctor')).doctor(options),
    );

  const phone = program.command('phone').description('send alerts to a phone, through ntfy');
  phone
    .command('on')
    .description('turn them on, and print the QR code that pairs a phone')
    .requiredOption('--server <url>', 'the ntfy server', parsedBy(serverSchema))
    .option('--topic <topic>', 'use this topic, in place of a random one', parsedBy(topicSchema))
    .action(async (options: PhoneOptions) => (await import('../phone')).phoneOn(options));
  phone
    .command('test')
    .description('send a test alert')
    .action(async () => (await import('../phone')).phoneTest());
  phone
    .command('off')
    .description('turn them off, and forget the topic')
    .action(async () => (await import('../phone')).phoneOff());

  const shell = new Argument('<shell>').choices(Object.keys(SCRIPTS));
  program
    .command('completion')
    .description('print the script that completes commands, flags and targets in a shell')
    .addArgument(shell)
    .action((name: Shell) => console.log(SCRIPTS[name]));
  program
    .command('complete', { hidden: true })
    .addArgument(shell)
    .argument('[words...]')
    .action(async (name: Shell, words: string[]) =>
      (await import('../completion')).complete(program, name, words),
    );
}
