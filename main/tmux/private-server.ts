// A server of Panelight's own, for the demo. Never used on the person's.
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
  env: Record<string, string>;
  /** A shell command that the server runs, and then ends, if this process dies first. */
  lastWords: string;
}

/** In the command line of such a server, and a variable of all that runs in it. */
export const PRIVATE_MARK = 'PANELIGHT_PRIVATE_SERVER';

const START_TIMEOUT_MS = 15_000;

export async function createServer(tmux: TmuxServer, plan: ServerPlan): Promise<void> {
  const wait = `while kill -0 ${process.pid} 2>/dev/null; do sleep 1; done`;
  const commands: Command[] = [
    ...Object.entries(plan.env).map((pair) => ['set-environment', '-g', ...pair]),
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
    ['run-shell', '-b', `${wait}; ${literal(plan.lastWords)}; kill #{pid}`],
  ];
  const start = ['start-server', ';', 'set-environment', '-g', PRIVATE_MARK, '1'];
  const argv = [...(await tmux.argv()), '-f', '/dev/null', ...start, ';', 'source-file', '-'];
  const { status, stderr } = await tmux.host.shell.run(argv, script(commands), START_TIMEOUT_MS);
  if (status !== 0) throw new TmuxError('tmux-failed', `tmux could not start: ${stderr.trim()}`);
}

export async function stopServer(tmux: TmuxServer): Promise<void> {
  await tmux.attempt([['kill-server']]).catch((error: unknown) => {
    if (!(error instanceof TmuxError)) throw error;
  });
}
