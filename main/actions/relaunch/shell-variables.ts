// Works out which environment variables that were not stored an agent gets back from its shell.
import { CHECKSUM_FUNCTION, checksumOf } from '../../agents/launch/checksum';
import { Refusal } from '../../agents/launch/job';
import { lossOf } from '../../agents/launch/variables';
import type { StoredVariables } from '../../model/relaunch';
import type { TmuxServer } from '../../tmux/server';
import { poll } from '../poll';
import { emptyPrompt, freshPrompt, runAtPrompt, type ShellPane } from '../shell-prompt';
import { CommandPipe, type PipedCommand } from './command-pipe';

/** The checksum of each variable that a shell exports, by name. */
export type ShellVariables = Map<string, number>;

export interface Losses {
  warnings: string[];
  notes: string[];
  /** The relaunch depends on variables that only the agent's old shell has. */
  needsShell: boolean;
}

const PROMPT_MS = 5000;

/**
 * Runs a command in the shell to read its variables. The system shows only those that the shell
 * started with, not those from start-up files or `export`. Null if the shell is not at a prompt.
 */
export async function readShellVariables(
  tmux: TmuxServer,
  pane: ShellPane,
  names: string[],
): Promise<ShellVariables | null> {
  if (names.length === 0) return (await emptyPrompt(tmux, pane)) && new Map();
  if (!(await freshPrompt(tmux, pane))) return null;
  const lines = names.map(
    (name) => `[ -z "\${${name}+set}" ] || echo ${name} $(checksum "$${name}")`,
  );
  const argv = ['/bin/sh', '-c', [CHECKSUM_FUNCTION, ...lines].join('\n')];
  const start: PipedCommand = { argv, folder: '/', env: {}, fromShell: 'all', replies: true };
  const reply = await CommandPipe.during(tmux.host, start, pane.shell ?? null, async (pipe) => {
    const isTyped = await runAtPrompt(tmux, pane, pipe.argv.join(' '));
    return isTyped && (await pipe.sendTo(pane.id)) ? pipe.reply() : null;
  });
  if (reply === null || !(await poll(() => emptyPrompt(tmux, pane), PROMPT_MS))) return null;
  const found = [...reply.matchAll(/^(\w+) (\d+)$/gm)];
  return new Map(found.map(([, name = '', sum]) => [name, Number(sum)]));
}

/** What a new pane starts with. A server that does not run yet will inherit them from this process. */
export async function readUsualVariables(
  tmux: TmuxServer,
  isRunning: boolean,
): Promise<ShellVariables> {
  const listed = isRunning ? (await tmux.attempt([['show-environment', '-g']])).stdout : '';
  const entries = [
    ...Object.entries(!isRunning && tmux.host.isLocal ? tmux.host.env : {}),
    ...[...listed.matchAll(/^(\w+)=(.*)$/gm)].map(([, name = '', value]) => [name, value] as const),
  ];
  return new Map(entries.map(([name, value = '']) => [name, checksumOf(value)]));
}

/**
 * `shell` is null if the agent gets a new shell. Refuses if a lost variable may restrict the agent.
 */
export function lossesOf(
  kind: string,
  variables: StoredVariables,
  shell: ShellVariables | null,
  usual: ShellVariables,
): Losses {
  const { inherited, overriding, checksums } = variables;
  const isInNewShell = (name: string): boolean =>
    lossOf(kind, name) !== 'unsafe' &&
    (name in checksums ? usual.get(name) === checksums[name] : usual.has(name));
  const isRestored = (name: string): boolean => {
    if (shell === null) return isInNewShell(name);
    if (name in checksums) return shell.get(name) === checksums[name];
    return inherited.includes(name) || isInNewShell(name);
  };
  const isRisky = (name: string): boolean =>
    lossOf(kind, name) !== 'harmless' || overriding.includes(name);
  const lost = variables.lost.filter((name) => !isRestored(name));
  const needed = lost.find((name) => lossOf(kind, name) === 'unsafe');
  if (needed) throw new Refusal(`${needed} may restrict it, and was not stored.`);

  const differing = lost.filter((name) => shell?.has(name));
  const others = lost.filter((name) => !differing.includes(name));
  const risky = lost.filter((name) => isRisky(name) || differing.includes(name));
  const about = (names: string[], sentence: (list: string) => string): string[] =>
    names.length > 0 ? [sentence(names.join(', '))] : [];
  return {
    warnings: about(
      risky,
      (list) => `Without ${list} it may work differently, or have more rights.`,
    ),
    notes: [
      ...about(differing, (list) => `Unset, as your shell has another value: ${list}.`),
      ...about(others, (list) => `Not restored, unless your shell sets them: ${list}.`),
    ],
    needsShell: variables.lost.some(
      (name) => isRestored(name) && isRisky(name) && !isInNewShell(name),
    ),
  };
}
