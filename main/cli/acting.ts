// What the verbs that act on an agent share.
import { createInterface } from 'node:readline/promises';
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, locationOf, messageOf } from '../model/wording';
import { Actions } from '../service/actions';
import type { Station } from '../service/station';
import { readStream } from '../store/text';
import { agentOf, withBoard, type HostOptions } from './with-board';

export interface ActingOptions extends HostOptions {
  yes?: boolean;
}

export interface Acting {
  station: Station;
  actions: Actions;
  find: (target: string) => Agent;
}

export function acting(
  options: ActingOptions,
  verb: (acting: Acting) => Promise<void>,
): Promise<void> {
  return withBoard(options, (station) =>
    verb({ station, actions: new Actions(station), find: (target) => agentOf(station, target) }),
  );
}

export function describe(agent: Agent): string {
  return oneLine(`${fullName(agent)} (${agent.kind}, ${locationOf(agent) ?? agent.id})`);
}

/** Null where nobody is at a terminal to answer. */
export async function ask(question: string): Promise<string | null> {
  if (!process.stdin.isTTY || process.stdin.readableEnded) return null;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await terminal.question(question)).trim();
  } finally {
    terminal.close();
  }
}

export async function confirm(question: string, { yes }: ActingOptions): Promise<void> {
  const reply = yes ? 'yes' : await ask(`${question} [y/N] `);
  if (reply === null) throw new Error(`${question} Confirm with --yes.`);
  if (!/^y(?:es)?$/i.test(reply)) throw new Error('Nothing was done.');
}

/** The text itself, or for `-` what comes on stdin. */
export async function textOf(argument: string): Promise<string> {
  if (argument !== '-') return argument;
  return readStream(process.stdin).catch((cause: unknown) => {
    throw new Error(`The text on stdin cannot be used: ${messageOf(cause)}.`, { cause });
  });
}

export function withLines(message: string, lines: string[]): string {
  return [message, ...lines.map((line) => `  | ${line}`)].join('\n');
}
