// Starts and stops the demo's own tmux server. Never used on the user's servers.
import { shellQuote } from '../hosts/shell';
import { TmuxError, type TmuxServer } from './server';
import { literal, script, type Command } from './syntax';

export interface NewWindow {
  session: string;
  name: string;
  cwd: string;
  argv: string[];
}

export interface ServerPlan {
  windows: NewWindow[];
  /** A shell command that runs when the server ends. */
  cleanUp: string;
}

/**
 * Marks such a server: it is in the command line, and in the environment of all that runs there.
 */
export const PRIVATE_MARK = 'PANELIGHT_PRIVATE_SERVER';

const START_TIMEOUT_MS = 15_000;

export async function createServer(tmux: TmuxServer, plan: ServerPlan): Promise<void> {
  const commands: Command[] = [
    ...plan.windows.flatMap((window, index) => {
      const { session, name, cwd, argv } = window;
      const first = plan.windows.findIndex((other) => other.session === session) === index;
      const create = first
        ? ['new-session', '-s', literal(session)]
        : ['new-window', '-t', `=${session}:`];
      return [
        [...create, '-d', '-n', literal(name), '-c', literal(cwd), ...argv],
        // A recording cannot redraw itself for another size.
        ['resize-window', '-t', `=${session}:$`, '-x', '80', '-y', '24'],
      ];
    }),
    ['run-shell', '-b', watchdog(await tmux.argv(), plan)],
  ];
  const start = ['start-server', ';', 'set-environment', '-g', PRIVATE_MARK, '1'];
  const argv = [...(await tmux.argv()), '-f', '/dev/null', ...start, ';', 'source-file', '-'];
  const { status, stderr } = await tmux.host.shell.run(argv, script(commands), START_TIMEOUT_MS);
  if (status !== 0) throw new TmuxError('tmux-failed', `tmux could not start: ${stderr.trim()}`);
}

/**
 * Closes the planned panes. Returns whether that ended the server: the user may have opened more.
 */
export async function stopServer(tmux: TmuxServer, windows: number): Promise<boolean> {
  try {
    await tmux.attempt(firstPanes(windows).map((pane) => ['kill-pane', '-t', pane]));
    return (await tmux.attempt([['list-panes', '-a', '-F', '#{pane_id}']])).stdout.trim() === '';
  } catch (error) {
    if (error instanceof TmuxError) return error.code !== 'tmux-hung';
    throw error;
  }
}

/**
 * A shell job that closes the planned panes if this process dies first. It runs `cleanUp` on the
 * SIGTERM that the server sends to its jobs when it ends.
 */
function watchdog(tmux: string[], { windows, cleanUp }: ServerPlan): string {
  const close = `${tmux.map(shellQuote).join(' ')} kill-pane -t "$pane" 2>/dev/null`;
  const waitFor = (pid: string): string =>
    `while kill -0 ${pid} 2>/dev/null; do sleep 1 & wait; done`;
  return [
    `trap ${literal(shellQuote(cleanUp))} EXIT`,
    'trap exit TERM',
    waitFor(String(process.pid)),
    `for pane in ${firstPanes(windows.length).join(' ')}; do ${literal(close)}; done`,
    waitFor('#{pid}'),
  ].join('; ');
}

function firstPanes(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `%${index}`);
}
