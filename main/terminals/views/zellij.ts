import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ProcessDetails, ProcessSnapshot } from '../../platform/process-table';
import { outputOf, untitled, withVariables, type View, type ViewContext } from './view';

const CREATION_MS = 3000;
/** These decide where zellij keeps its sockets. */
export const ZELLIJ_FOLDERS = ['ZELLIJ_SOCKET_DIR', 'XDG_RUNTIME_DIR', 'TMPDIR'];

export function zellijCommand({ program, env }: ViewContext): string[] {
  return [...withVariables(env, ZELLIJ_FOLDERS), program];
}

function actionOf(context: ViewContext, args: string[]): Promise<string | null> {
  const session = `--session=${context.env.ZELLIJ_SESSION_NAME}`;
  return outputOf(context.host, [...zellijCommand(context), session, 'action', ...args]);
}

/** The pane that each client of the session has in focus. */
async function focusedPanes(context: ViewContext): Promise<string[]> {
  const table = (await actionOf(context, ['list-clients'])) ?? '';
  return [...table.matchAll(/^\d+\s+(\S+)/gm)].map(([, pane = '']) => pane);
}

/**
 * The pid of a client of the session. zellij does not tell it, so this is one that names the
 * session, or else the one that started together with the session's server, or the only one.
 */
export async function zellijClientOf(
  context: ViewContext,
  scan: ProcessSnapshot,
  server: ProcessDetails,
): Promise<number | undefined> {
  const { host, env } = context;
  const startOf = ({ started }: ProcessDetails): number => host.processes.startTime(started);
  const clients = [...scan.ownedBy(host.uid)]
    .flatMap(([pid, name]) => (/(?:^|\/)zellij$/.test(name) && scan.details(pid)) || [])
    .filter(({ foreground, argv }) => foreground && !argv.includes('action'))
    .sort((a, b) => startOf(b) - startOf(a));
  const named = clients.find(({ argv }) => argv.includes(env.ZELLIJ_SESSION_NAME ?? ''));
  const sinceServer = (client: ProcessDetails): number => startOf(server) - startOf(client);
  const creator = clients.find((client) => Math.abs(sinceServer(client)) < CREATION_MS);
  if (named ?? creator) return (named ?? creator)?.pid;
  const isAttached = clients.length === 1 && (await focusedPanes(context)).length > 0;
  return isAttached ? clients[0]?.pid : undefined;
}

/** From 0.44 an action can name its pane. Before that, only the focused one can be read. */
export function zellijView(context: ViewContext): View | null {
  const { ZELLIJ_SESSION_NAME: session, ZELLIJ_PANE_ID: id } = context.env;
  if (!session || !id) return null;
  const pane = `terminal_${id}`;
  const act = (...args: string[]): Promise<string | null> => actionOf(context, args);
  let help: string | null = null;

  async function isFocused(): Promise<boolean> {
    const focused = await focusedPanes(context);
    return focused.length > 0 && focused.every((one) => one === pane);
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
