// Finds or makes a pane with a shell in it, for an agent to be started in again.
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
  const command = ['new-session', ...flags, '-s', literal(asGiven(session))];
  if (listing) return (await tmux.run([command])).trim();

  // The folder of the sockets does not outlast a restart of the machine.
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
  // A hook of the user's can print more, and fail.
  const pane = /^%\d+$/m.exec(stdout)?.[0];
  if (pane === undefined) throw new Error(`tmux did not start: ${oneLine(stderr)}`);
  return pane;
}

/** tmux keeps a session's name with `\` and `$` escaped, and would escape them once more. */
function asGiven(name: string): string {
  return name.replace(/\\([\\$])/g, '$1');
}
