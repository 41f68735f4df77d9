// Wayland has no common way to raise another program's window. Each compositor has its own.
import * as z from 'zod';
import { jsonIn, numberIn, type RunTool } from '../run-tool';

export interface Toplevel {
  id: string;
  pid: number;
  focused: boolean;
}

export interface Compositor {
  name: string;
  tool: string;
  /** At least the windows of these processes, and the focused one. Null if it cannot be asked. */
  windows(pids: number[]): Promise<Toplevel[] | null>;
  focus(id: string): Promise<boolean>;
}

export function compositorOf(run: RunTool, env: NodeJS.ProcessEnv): Compositor | null {
  if (!env.WAYLAND_DISPLAY) return null;
  if (env.HYPRLAND_INSTANCE_SIGNATURE) return hyprland(run);
  if (env.SWAYSOCK) return sway(run);
  return env.XDG_CURRENT_DESKTOP?.split(':').includes('KDE') ? kwin(run) : null;
}

const swayNode = z.object({
  id: z.number(),
  pid: z.number().optional(),
  focused: z.boolean().optional(),
  get nodes() {
    return z.array(swayNode).optional();
  },
  get floating_nodes() {
    return z.array(swayNode).optional();
  },
});

function swayWindows(node: z.infer<typeof swayNode>): Toplevel[] {
  const { id, pid, focused = false, nodes = [], floating_nodes: floating = [] } = node;
  return pid ? [{ id: `${id}`, pid, focused }] : [...nodes, ...floating].flatMap(swayWindows);
}

function sway(run: RunTool): Compositor {
  return {
    name: 'sway',
    tool: 'swaymsg',
    async windows() {
      const tree = jsonIn((await run(['swaymsg', '--raw', '-t', 'get_tree'])).stdout, swayNode);
      return tree && swayWindows(tree);
    },
    focus: async (id) => (await run(['swaymsg', `[con_id=${id}] focus`])).outcome === 'ok',
  };
}

const hyprlandClients = z.array(z.object({ address: z.string(), pid: z.number() }));
const hyprlandActive = z.object({ address: z.string().optional() });

function hyprland(run: RunTool): Compositor {
  const dispatch = async (...words: string[]): Promise<boolean> =>
    (await run(['hyprctl', 'dispatch', ...words])).stdout.trim() === 'ok';
  return {
    name: 'Hyprland',
    tool: 'hyprctl',
    async windows() {
      const all = jsonIn((await run(['hyprctl', '-j', 'clients'])).stdout, hyprlandClients);
      const active = jsonIn((await run(['hyprctl', '-j', 'activewindow'])).stdout, hyprlandActive);
      return (
        all?.map(({ address: id, pid }) => ({ id, pid, focused: id === active?.address })) ?? null
      );
    },
    // The second form is for a configuration in Lua, from version 0.55.
    focus: async (id) =>
      (await dispatch('focuswindow', `address:${id}`)) ||
      dispatch(`hl.dsp.focus({ window = "address:${id}" })`),
  };
}

const KWIN_ID = /\{[\da-f-]{36}\}/g;

function kwin(run: RunTool): Compositor {
  return {
    name: 'KDE',
    tool: 'kdotool',
    async windows(pids) {
      const { outcome, stdout } = await run(['kdotool', 'getactivewindow']);
      if (outcome === 'missing' || outcome === 'timed-out') return null;
      const [active] = stdout.match(KWIN_ID) ?? [];
      const windows: Toplevel[] = [];
      for (const pid of pids) {
        const found = await run(['kdotool', 'search', '--all', '--pid', `${pid}`, '']);
        const ids = found.stdout.match(KWIN_ID) ?? [];
        windows.push(...ids.map((id) => ({ id, pid, focused: id === active })));
      }
      if (active === undefined || windows.some(({ focused }) => focused)) return windows;
      const pid = numberIn((await run(['kdotool', 'getwindowpid', active])).stdout, /^(\d+)$/);
      return [...windows, { id: active, pid: pid ?? 0, focused: true }];
    },
    focus: async (id) => (await run(['kdotool', 'windowactivate', id])).outcome === 'ok',
  };
}
