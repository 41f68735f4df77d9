// What the verbs that act on an agent share.
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, locationOf, messageOf } from '../model/wording';
import { Actions } from '../api/actions';
import type { Station } from '../api/station';
import { readStream } from '../store/text';
import { agrees } from './ask';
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

export async function confirm(question: string, { yes }: ActingOptions): Promise<void> {
  const agreed = yes || (await agrees(question));
  if (agreed === null) throw new Error(`${question} Confirm with --yes.`);
  if (!agreed) throw new Error('Nothing was done.');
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
