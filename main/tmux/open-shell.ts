// Opens a new pane with a shell, in which an agent can be resumed.
import { posix } from 'node:path';
import { oneLine } from '../model/text';
import type { Listing } from './listing';
import type { TmuxServer } from './server';
import { literal } from './syntax';

const START_MS = 10_000;
const PANE_ID = /^%\d+$/m;

/** The window that a pane had on a server that has since ended. */
export interface FormerWindow {
  index: number;
  /** Null unless the person chose it. */
  name: string | null;
}

/** The id of a new pane that runs the person's shell. It starts the server if there is none. */
export async function openShell(
  tmux: TmuxServer,
  listing: Listing | null,
  session: string,
  cwd: string,
  window?: FormerWindow,
): Promise<string> {
  const flags = ['-d', '-P', '-F', '#{pane_id}', '-c', literal(cwd)];
  const named = [...flags, ...(window?.name ? ['-n', literal(window.name)] : [])];
  const panes = (listing?.panes ?? []).flatMap(({ places, windowName }) =>
    places.flatMap((at) => (at.sessionName === session ? { ...at, windowName } : [])),
  );
  if (panes[0] === undefined) {
    const pane = await startSession(tmux, listing, [
      ...named,
      '-s',
      literal(unescapeSessionName(session)),
    ]);
    // It fails, and does no harm, if the window has that index already.
    if (window)
      await tmux.attempt([
        ['move-window', '-d', '-s', pane, '-t', `${await sessionOf(tmux, pane)}:${window.index}`],
      ]);
    return pane;
  }
  const { sessionId } = panes[0];
  const taken = panes.find(({ windowIndex }) => windowIndex === window?.index);
  if (window && taken?.windowName === window.name) {
    const { stdout } = await tmux.attempt([
      ['split-window', ...flags, '-t', `${sessionId}:${window.index}`],
    ]);
    // There may be no room for another pane.
    const pane = PANE_ID.exec(stdout)?.[0];
    if (pane !== undefined) return pane;
  }
  const index = window && !taken ? window.index : '';
  return (await tmux.run([['new-window', ...named, '-t', `${sessionId}:${index}`]])).trim();
}

async function sessionOf(tmux: TmuxServer, pane: string): Promise<string> {
  return (await tmux.run([['display-message', '-p', '-t', pane, '#{session_id}']])).trim();
}

async function startSession(
  tmux: TmuxServer,
  listing: Listing | null,
  flags: string[],
): Promise<string> {
  const command = ['new-session', ...flags];
  if (listing) return (await tmux.run([command])).trim();

  // The socket folder is gone after a reboot.
  await tmux.host.run(['mkdir', '-p', '-m', '700', posix.dirname(tmux.socket)], {
    timeoutMs: START_MS,
  });
  // On a command line, a word that ends in a semicolon ends the command.
  const words = command.map((word) => word.replace(/;$/, '\\;'));
  const argv = ['env', '-u', 'ELECTRON_RUN_AS_NODE', ...(await tmux.argv()), ...words];
  const { stdout, stderr } = await tmux.host.run(argv, {
    cwd: tmux.host.home,
    timeoutMs: START_MS,
  });
  // A user's hook can add output or fail, so the pane id is searched for and the status ignored.
  const pane = PANE_ID.exec(stdout)?.[0];
  if (pane === undefined) throw new Error(`tmux did not start: ${oneLine(stderr)}`);
  return pane;
}

/**
 * Unescapes a session name. tmux stores `\` and `$` escaped, and would escape them a second time.
 */
function unescapeSessionName(name: string): string {
  return name.replace(/\\([\\$])/g, '$1');
}
