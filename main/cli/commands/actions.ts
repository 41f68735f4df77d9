import { InvalidArgumentError, type Command } from 'commander';
import type { ActingOptions } from '../acting';
import type { AnswerOptions } from '../answer';
import type { SendOptions } from '../send';
import type { WaitOptions } from '../wait';
import { STATES, type State } from '../../model/states';
import { HOST, TARGET, YES } from './arguments';

function stateList(text: string): State[] {
  return text.split(',').map((word) => {
    const state = STATES.find((one) => one === word.trim());
    if (state === undefined) throw new InvalidArgumentError(`States are ${STATES.join(', ')}.`);
    return state;
  });
}

function seconds(text: string): number {
  if (!/^\d{1,9}(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give it in seconds.');
  return Number(text);
}

export function addActionCommands(program: Command): void {
  program
    .command('answer')
    .description("answer an agent's request, if it is still that request")
    .argument('<target>', TARGET)
    .argument(
      '[answer...]',
      'allow, deny, an option from 1, boxes as 1,3, or one for each question',
    )
    .option('--text <text>', 'a reason, feedback or a typed answer; - reads it from stdin')
    .option('--question <id>', 'only if the dialog has this id, from "status --json"')
    .option(...HOST)
    .option(...YES)
    .action(async (target: string, words: string[], options: AnswerOptions) =>
      (await import('../answer')).answer(target, words, options),
    );

  program
    .command('send')
    .description('type a message, and confirm that it was submitted')
    .usage('[options] [target] <text or ->')
    .argument('[target]', `${TARGET}; a lone argument is the text`)
    .argument('[text]', 'the message, or - to read it from stdin')
    .option('--action <name>', 'send this saved action in place of a text')
    .option('--when-idle', 'hold it until the agent is at its prompt')
    .option('--print', 'wait for the turn, and print its reply')
    .option('--no-wait', 'do not wait to see what the agent does')
    .option('--json', 'print the outcome as JSON')
    .option(...HOST)
    .option(...YES)
    .action(async (first: string | undefined, second: string | undefined, options: SendOptions) =>
      (await import('../send')).send(first, second, options),
    );

  program
    .command('unsend')
    .description('take back the messages that are held for an agent, and print them')
    .argument('<target>', TARGET)
    .option(...HOST)
    .action(async (target: string, options: ActingOptions) =>
      (await import('../send')).unsend(target, options),
    );

  program
    .command('wait')
    .description('wait until an agent stops working, or any needs you, and print its state')
    .argument('[target]', TARGET)
    .option('--for <states>', 'wait for one of these states, parted by commas', stateList)
    .option('--timeout <seconds>', 'give up after this long', seconds)
    .option(...HOST)
    .action(async (target: string | undefined, options: WaitOptions) =>
      (await import('../wait')).wait(target, options),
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
