// Builders for the small screens and process trees of these tests.
import { classify, type Context } from '../../main/agents';
import type { ProcessNode } from '../../main/model/process';
import type { Verdict } from '../../main/model/verdict';
import { kindNamed, readCorpus, screenOf, type Sample } from './corpus';

export const RULE = '─'.repeat(60);
export const BOX = [RULE, '❯', RULE];
export const SAMPLES = readCorpus();

export function boxed(...lines: string[]): string[] {
  return [`╭${RULE}╮`, ...lines.map((line) => `│ ${line.padEnd(58)} │`), `╰${RULE}╯`];
}

export function read(kind: string, lines: string[], title = '', context?: Context): Verdict {
  return classify(kindNamed(kind), { text: `${lines.join('\n')}\n`, title }, context);
}

export function sample(name: string): Sample {
  const found = SAMPLES.find((each) => each.name === name);
  if (found === undefined) throw new Error(`there is no recording ${name}`);
  return found;
}

export function recorded(name: string, context?: Context): Verdict {
  const recording = sample(name);
  return classify(kindNamed(recording.agent), screenOf(recording), context);
}

let lastPid = 100;

export function run(
  command: string | string[],
  more: Partial<ProcessNode> = {},
  ...children: ProcessNode[]
): ProcessNode {
  const argv = typeof command === 'string' ? command.split(' ') : command;
  return {
    pid: ++lastPid,
    name: (argv[0]?.split('/').at(-1) ?? '').slice(0, 15),
    argv,
    executable: null,
    started: '1',
    foreground: true,
    stopped: false,
    children,
    ...more,
  };
}

/** A pane's shell, with these as its jobs. */
export function pane(...jobs: ProcessNode[]): ProcessNode {
  const foreground = !jobs.some((job) => job.foreground);
  return run('-bash', { name: 'bash', foreground }, ...jobs);
}
