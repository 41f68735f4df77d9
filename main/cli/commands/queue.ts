import { Option, type Command } from 'commander';
import type { DismissOptions, UndoOptions } from '../queue';
import type { FocusOptions } from '../focus';
import type { HostOptions } from '../connect';
import { DURATION, HOST, minutes, TARGET } from './arguments';

export function addQueueCommands(program: Command): void {
  program
    .command('focus')
    .description("raise the terminal and select an agent's pane")
    .argument('[target]', TARGET)
    .option('--next', 'go to the first agent in the queue, and each time again to the next')
    .option('--back', 'return to where --next began')
    .option('--entry <n>', 'go to the nth agent in the queue')
    .option(...HOST)
    .option('--client <client>', 'move this tmux client and raise no window, for key bindings')
    .action(async (target: string | undefined, options: FocusOptions) =>
      (await import('../focus')).focus(target, options),
    );

  program
    .command('pick')
    .description('list the agents, to jump, answer, reply and dismiss by keyboard')
    .option(...HOST)
    .action(async (options: HostOptions) => (await import('../pick')).pick(options));

  program
    .command('dismiss')
    .description("mark an agent's episode as seen")
    .argument('[target]', TARGET)
    .addOption(new Option('--all', 'all in the queue but open dialogs').conflicts('undo'))
    .option('--undo', 'mark it as unseen again, and end a snooze')
    .option(...HOST)
    .action(async (target: string | undefined, options: DismissOptions) =>
      (await import('../queue')).dismiss(target, options),
    );

  program
    .command('snooze')
    .description("put an agent's episode off")
    .argument('<target>', TARGET)
    .argument('[duration]', DURATION, minutes, 15)
    .option(...HOST)
    .action(async (target: string, duration: number, options: HostOptions) =>
      (await import('../queue')).snooze(target, duration, options),
    );

  program
    .command('mute')
    .description('keep an agent out of the queue, the icon and all alerts')
    .argument('<target>', TARGET)
    .option('--undo', 'let it back in')
    .option(...HOST)
    .action(async (target: string, options: UndoOptions) =>
      (await import('../queue')).mute(target, options),
    );

  program
    .command('pause')
    .description('hold all alerts, for a time or until resumed')
    .argument('[duration]', DURATION, minutes)
    .option('--off', 'resume alerts')
    .action(async (duration: number | undefined, { off }: { off?: boolean }) =>
      (await import('../queue')).pause(duration ?? null, off ?? false),
    );
}
