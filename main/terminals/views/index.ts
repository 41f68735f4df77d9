// Reads and selects the view of a process in Neovim, zellij, kitty or WezTerm.
import type { OuterProgram, OuterType } from '../../agents/process/outer-program';
import { programOf } from '../../hosts/find-program';
import type { Host } from '../../hosts/host';
import { controlProgram } from '../tabs/tab';
import { neovimView } from './neovim';
import { outputOf, untitled, withVariables, type View, type ViewContext } from './view';
import { ZELLIJ_FOLDERS, zellijView } from './zellij';

const VARIABLES = [
  ...['NVIM', 'ZELLIJ_SESSION_NAME', 'ZELLIJ_PANE_ID', ...ZELLIJ_FOLDERS],
  ...['KITTY_LISTEN_ON', 'KITTY_WINDOW_ID', 'WEZTERM_PANE', 'WEZTERM_UNIX_SOCKET'],
];

/** Needs `allow_remote_control` and `listen_on`, both off by default. */
function kittyView({ host, program, env }: ViewContext): View | null {
  const { KITTY_LISTEN_ON: address, KITTY_WINDOW_ID: id } = env;
  if (!address || !id) return null;
  const control = [controlProgram(program, 'kitty'), '@', `--to=${address}`];
  const argv = [...control, 'get-text', `--match=id:${id}`, '--add-wrap-markers'];
  // A carriage return marks where a line was wrapped.
  return {
    dump: async () => untitled((await outputOf(host, argv))?.replace(/\r\n?/g, '\n') ?? null),
  };
}

function weztermView({ host, program, env }: ViewContext): View | null {
  if (!env.WEZTERM_PANE) return null;
  const argv = [
    ...withVariables(env, ['WEZTERM_UNIX_SOCKET']),
    ...[controlProgram(program, 'wezterm'), 'cli', '--no-auto-start'],
    ...['get-text', '--pane-id', env.WEZTERM_PANE],
  ];
  return { dump: async () => untitled(await outputOf(host, argv)) };
}

const VIEWS: Partial<Record<OuterType, (context: ViewContext) => View | null>> = {
  neovim: neovimView,
  zellij: zellijView,
  kitty: kittyView,
  wezterm: weztermView,
};

/** `pids` are the process and its ancestors. */
export async function viewContextOf(
  host: Host,
  { process }: OuterProgram,
  pids: [number, ...number[]],
): Promise<ViewContext> {
  const env = await host.inspector.variables(pids[0], VARIABLES);
  return { host, env, pids, program: programOf(process, process.name, host.env) };
}

export function viewOf({ type }: OuterProgram, context: ViewContext): View | null {
  return VIEWS[type]?.(context) ?? null;
}
