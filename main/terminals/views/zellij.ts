import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { outputOf, untitled, withVariables, type View, type ViewContext } from './view';

/** These decide where zellij keeps its sockets. */
export const ZELLIJ_FOLDERS = ['ZELLIJ_SOCKET_DIR', 'XDG_RUNTIME_DIR', 'TMPDIR'];

export function zellijCommand({ program, env }: ViewContext): string[] {
  return [...withVariables(env, ZELLIJ_FOLDERS), program];
}

/** From 0.44 an action can name its pane. Before that, only the focused one can be read. */
export function zellijView(context: ViewContext): View | null {
  const { ZELLIJ_SESSION_NAME: session, ZELLIJ_PANE_ID: id } = context.env;
  if (!session || !id) return null;
  const pane = `terminal_${id}`;
  const act = (...args: string[]): Promise<string | null> =>
    outputOf(context.host, [...zellijCommand(context), `--session=${session}`, 'action', ...args]);
  let help: string | null = null;

  async function isFocused(): Promise<boolean> {
    const focused = [...((await act('list-clients')) ?? '').matchAll(/^\d+\s+(\S+)/gm)];
    return focused.length > 0 && focused.every(([, one]) => one === pane);
  }

  async function dumpIfFocused(): Promise<string | null> {
    if (!(await isFocused())) return null;
    const folder = await mkdtemp(join(tmpdir(), 'panelight-'));
    try {
      const file = join(folder, 'screen');
      await act('dump-screen', file);
      // The focus may have moved meanwhile, and the dump would then be of another pane.
      return (await isFocused()) ? await readFile(file, 'utf8').catch(() => null) : null;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  return {
    async dump() {
      help ??= await act('dump-screen', '--help');
      const takesPane = help?.includes('--pane-id');
      return untitled(await (takesPane ? act('dump-screen', '--pane-id', pane) : dumpIfFocused()));
    },
    select: async () => void (await act('focus-pane-id', pane)),
  };
}
