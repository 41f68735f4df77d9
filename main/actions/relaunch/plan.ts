import { posix } from 'node:path';
import { partsOf } from '../../agents/launch/arguments';
import { grammarOf } from '../../agents/launch/grammar';
import { flagsInMode, liftingFlags } from '../../agents/launch/modes';
import { isSecret } from '../../agents/launch/variables';
import type { Host } from '../../hosts/host';
import { shellQuote } from '../../hosts/shell';
import type { Card } from '../../model/agent-card';
import type { Command, RelaunchPlan } from '../../model/relaunch';
import { oneLine } from '../../model/text';
import { shortHash } from '../../monitor/short-hash';
import { resumeCommand, recordsReaderOf } from '../../agents/records';
import { Refusal } from '../../agents/launch/job';
import type { PaneRef } from '../jump';

/** A plan that has passed every check. Nothing has been stopped or typed yet. */
export interface Relaunch {
  plan: RelaunchPlan;
  run: () => Promise<PaneRef>;
}

const CHECK_MS = 10_000;

/** The command line for a relaunch, and the warnings that the user has to accept first. */
export function commandOf(
  { kind, mode }: Pick<Card, 'kind' | 'mode'>,
  command: Command,
  conversation: string | null,
): { argv: string[]; doubts: string[] } {
  const { program, lead, takesConversation, wrapperLifts } = command;
  const overruling = wrapperLifts.find((flag) =>
    grammarOf(kind).modes?.overruledBy?.includes(flag),
  );
  if (mode !== null && overruling) {
    throw new Refusal(`It is in ${mode} mode, and its wrapper would start it with ${overruling}.`);
  }
  // A subcommand such as `attach` takes no mode.
  const isSubcommand = Object.hasOwn(grammarOf(kind).subcommands ?? {}, lead[0] ?? '');
  const flags =
    takesConversation && !isSubcommand ? flagsInMode(kind, command.flags, mode) : command.flags;
  const modeWarnings =
    mode === null || takesConversation || isSubcommand
      ? []
      : [`Its wrapper passes no flags on, so it may not start in ${mode} mode again.`];
  const lifting = [...wrapperLifts, ...liftingFlags(kind, partsOf(kind, flags, true))];
  const resumeArgs = takesConversation && conversation ? resumeCommand(kind, conversation) : null;
  return {
    // The conversation comes first, so that a flag which takes a list cannot consume it.
    argv: [...program, ...lead, ...(resumeArgs ?? []), ...flags],
    doubts: [
      ...lifting.map((flag) => `With ${flag} it bypasses checks.`),
      ...modeWarnings,
      ...command.doubts,
    ],
  };
}

export function planOf(
  argv: string[],
  folder: string,
  warnings: string[],
  notes: string[],
): RelaunchPlan {
  const shown = argv.map((word, at) => {
    if (isSecret(word, argv[at - 1])) return `${/^[\w.-]+=/.exec(word)?.[0] ?? ''}…`;
    return shellQuote(word).replace(/^'([\w.-]+=[\w@%+:,./-]*)'$/, '$1');
  });
  return {
    command: oneLine(shown.join(' ')),
    folder: oneLine(folder),
    notes: [...warnings, ...notes].map(oneLine),
    hasWarnings: warnings.length > 0,
    basis: shortHash(folder, ...argv, ...warnings),
  };
}

/**
 * Warns about each word that may be a first prompt. Refuses if the transcript shows that one was.
 */
export async function firstPromptWarnings(
  host: Host,
  card: Card,
  unsure: string[],
): Promise<string[]> {
  const { kind, conversation, record } = card;
  if (unsure.length > 0 && conversation && record) {
    const account = await (
      await recordsReaderOf(kind)
    )?.openConversation(host, { conversation, record })();
    if (
      account?.messages.some(({ role, preview }) => role === 'user' && unsure.includes(preview))
    ) {
      throw new Refusal('Its first prompt cannot be told from the value of a flag.');
    }
  }
  return unsure.map((word) => `Check that ${shellQuote(word)} is no first prompt.`);
}

/** The program or script that the command needs but that no longer exists, or null. */
export async function missingProgram(
  host: Host,
  [program = '', script = '']: string[],
  folder: string,
  path: string,
): Promise<string | null> {
  if (!(await host.files.stat(folder))) throw new Refusal(`${oneLine(folder)} is no longer there.`);
  const find = 'cd "$1" && PATH=$2 && [ -x "$(command -v -- "$3")" ]';
  const argv = ['sh', '-c', find, 'sh', folder, path, program];
  if ((await host.run(argv, { timeoutMs: CHECK_MS })).status !== 0) return program;
  const isScript =
    script.startsWith('/') && /^(?:node|bun|python.*|\w*sh)$/.test(posix.basename(program));
  return isScript && !(await host.files.stat(script)) ? script : null;
}

export function explainRefusal(verb: string, outcome: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Error(`That agent cannot be ${verb} as it was. ${oneLine(error.message)} ${outcome}`);
  };
}
