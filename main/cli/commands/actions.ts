import { InvalidArgumentError, type Command } from 'commander';
import type { ActingOptions } from '../acting';
import type { AnswerOptions } from '../answer';
import type { SendOptions } from '../send';
import { HOST, TARGET, YES } from './arguments';

function optionNumber(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('Options count from 1.');
  return Number(text);
}

export function addActionCommands(program: Command): void {
  program
    .command('answer')
    .description("choose an option of an agent's dialog, if it is still that dialog")
    .argument('<target>', TARGET)
    .argument('<n>', 'the option, from 1', optionNumber)
    .option('--question <id>', 'only if the dialog has this id, from "status --json"')
    .option(...HOST)
    .option(...YES)
    .action(async (target: string, option: number, options: AnswerOptions) =>
      (await import('../answer')).answer(target, option, options),
    );

  program
    .command('send')
    .description('type a message, and confirm that it was submitted')
    .usage('[options] [target] <text or ->')
    .argument('[target]', `${TARGET}; a lone argument is the text`)
    .argument('[text]', 'the message, or - to read it from stdin')
    .option('--action <name>', 'send this saved action in place of a text')
    .option('--no-wait', 'do not wait to see what the agent does')
    .option('--json', 'print the outcome as JSON')
    .option(...HOST)
    .option(...YES)
    .action(async (first: string | undefined, second: string | undefined, options: SendOptions) =>
      (await import('../send')).send(first, second, options),
    );

  for (const [verb, description] of [
    ['stop', "end an agent's process; its worktree and branch stay"],
    ['restart', 'stop an agent, and start it again as it was, with its conversation'],
  ] as const) {
    program
      .command(verb)
      .description(description)
      .argument('<target>', TARGET)
      .option(...HOST)
      .option(...YES)
      .action(async (target: string, options: ActingOptions) =>
        (await import('../relaunch'))[verb](target, options),
      );
  }
}
