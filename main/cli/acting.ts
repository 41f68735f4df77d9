// What the commands that act on an agent ask the person, and how they name that agent.
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, locationOf, messageOf } from '../model/wording';
import { readStream } from '../store/read-text';
import { agrees } from './terminal-question';
import type { HostOptions } from './connect';

export interface ActingOptions extends HostOptions {
  yes?: boolean;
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
