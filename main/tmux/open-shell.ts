// Opens a new pane with a shell, in which an agent can be resumed.
import { posix } from 'node:path';
import { oneLine } from '../model/text';
import type { Listing } from './listing';
import type { TmuxServer } from './server';
import { literal } from './syntax';

const START_MS = 10_000;

/** The id of a new pane that runs the person's shell. It starts the server if there is none. */
export async function openShell(
  tmux: TmuxServer,
  listing: Listing | null,
  session: string,
  cwd: string,
): Promise<string> {
  const flags = ['-d', '-P', '-F', '#{pane_id}', '-c', literal(cwd)];
  const place = listing?.panes
    .flatMap(({ places }) => places)
    .find((at) => at.sessionName === session);
  if (place)
    return (await tmux.run([['new-window', ...flags, '-t', `${place.sessionId}:`]])).trim();
  const command = ['new-session', ...flags, '-s', literal(unescapeSessionName(session))];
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
  const pane = /^%\d+$/m.exec(stdout)?.[0];
  if (pane === undefined) throw new Error(`tmux did not start: ${oneLine(stderr)}`);
  return pane;
}

/**
 * Unescapes a session name. tmux stores `\` and `$` escaped, and would escape them a second time.
 */
function unescapeSessionName(name: string): string {
  return name.replace(/\\([\\$])/g, '$1');
}
