// Starts, restarts and ends what runs in tmux.
import { posix } from 'node:path';
import { oneLine } from '../model/text';
import { list, type Listing } from './listing';
import { shownValue } from './options';
import { TmuxError, type TmuxServer } from './server';
import { literal, script } from './syntax';

const START_MS = 20_000;
const STOPPED = '@panelight-stopped';
const ISSUE = '@panelight-issue';
const KEEP = 'remain-on-exit';

export interface SessionPlan {
  name: string;
  folder: string;
  /** For `sh`. */
  command: string;
  issue: number | null;
}

export function listIfRunning(tmux: TmuxServer): Promise<Listing | null> {
  return list(tmux).catch((error: unknown) => {
    if (error instanceof TmuxError && error.code === 'tmux-no-server') return null;
    throw error;
  });
}

export async function hasSession(tmux: TmuxServer, name: string): Promise<boolean> {
  try {
    return (await tmux.attempt([['has-session', '-t', `=${name}`]])).status === 0;
  } catch (error) {
    if (error instanceof TmuxError && error.code === 'tmux-no-server') return false;
    throw error;
  }
}

/**
 * Also starts the server if needed. The pane stays after its program exits, until `releasePane`.
 */
export async function startSession(
  tmux: TmuxServer,
  { name, folder, command, issue }: SessionPlan,
): Promise<{ session: string; pane: string }> {
  const { host, socket } = tmux;
  const target = ['-t', `=${name}:`];
  const commands = [
    [
      ...['new-session', '-d', '-P', '-F', '#{session_id} #{pane_id}', '-x', '120', '-y', '40'],
      ...['-s', literal(name), '-c', literal(folder), '/bin/sh', '-c', command],
    ],
    ['set-option', '-p', ...target, KEEP, 'on'],
    ...(issue === null ? [] : [['set-option', ...target, ISSUE, String(issue)]]),
  ];
  // On one line, so that the rest is skipped if another session has just taken the name.
  const input = `${commands.map((words) => script([words])).join(' ; ')}\n`;
  // tmux creates the socket folder only for its default socket paths, not for one given with `-S`.
  await host.run(['mkdir', '-p', '-m', '700', posix.dirname(socket)], { timeoutMs: START_MS });
  const argv = [...(await tmux.argv()), 'start-server', ';', 'source-file', '-'];
  const { stdout, stderr } = await host.run(argv, { cwd: host.home, input, timeoutMs: START_MS });
  const [, session, pane] = /^(\$\d+) (%\d+)$/m.exec(stdout) ?? [];
  if (!session || !pane) throw new Error(`tmux made no session: ${oneLine(stderr || stdout)}`);
  return { session, pane };
}

/** Kills the pane only if it is still in that session, because a restarted server reuses ids. */
export async function endPane(
  tmux: TmuxServer,
  name: string,
  { session, pane }: { session: string; pane: string },
): Promise<void> {
  if (!(await hasSession(tmux, name))) return;
  const panes = await tmux.run([
    ['list-panes', '-s', '-t', `=${name}:`, '-F', '#{session_id} #{pane_id}'],
  ]);
  if (!panes.split('\n').includes(`${session} ${pane}`)) return;
  await tmux.run([['kill-pane', '-t', pane]]).catch(async (error: unknown) => {
    // Killing the last pane ends the server before it can reply.
    if (await hasSession(tmux, name)) throw error;
  });
}

/** Keeps a pane open after its program exits. Returns its previous setting, for `releasePane`. */
export async function keepPane(tmux: TmuxServer, pane: string): Promise<string> {
  const before = await tmux.run([
    ['show-options', '-pq', '-t', pane, KEEP],
    ['set-option', '-p', '-t', pane, KEEP, 'on'],
  ]);
  return shownValue(before, KEEP) ?? '';
}

export async function releasePane(tmux: TmuxServer, pane: string, before = ''): Promise<void> {
  const change = before === '' ? ['-u', KEEP] : [KEEP, before];
  await tmux.attempt([['set-option', '-p', '-t', pane, ...change]]);
}

/** Records in the pane that this pid was stopped on purpose, so no monitor reports a crash. */
export async function markStopped(tmux: TmuxServer, pane: string, pid: number): Promise<void> {
  const pids = `#{?${STOPPED},#{${STOPPED}} ,}${pid}`;
  await tmux.run([['set-option', '-p', '-F', '-t', pane, STOPPED, pids]]);
}

/** Runs a program in a dead pane, or with `replaces` in place of the one that runs there. */
export async function respawnPane(
  tmux: TmuxServer,
  pane: string,
  argv: string[],
  replaces = false,
): Promise<void> {
  await tmux.run([['respawn-pane', ...(replaces ? ['-k'] : []), '-t', pane, ...argv]]);
}

/** What a pane has printed, with the lines that scrolled away as its program ended. */
export async function recentOutput(tmux: TmuxServer, pane: string): Promise<string> {
  return (await tmux.attempt([['capture-pane', '-p', '-J', '-S', '-40', '-t', pane]])).stdout;
}

/** The issue for which `startSession` made a pane's session. */
export async function issueOf(tmux: TmuxServer, pane: string): Promise<number | null> {
  const { stdout } = await tmux.attempt([['display-message', '-p', '-t', pane, `#{${ISSUE}}`]]);
  return Number(stdout) || null;
}
