import * as z from 'zod';
import { jsonIn, numberIn, type ToolResult } from '../run-tool';
import { controlProgram, CONTROL_LIMIT_MS, type TabContext, type Tab } from './tab';

const clients = z.array(z.object({ focused_pane_id: z.number().nullable() }));

export function weztermTab({ run, program, env }: TabContext): Tab | null {
  const pane = numberIn(env.get('WEZTERM_PANE') ?? '', /^(\d+)$/);
  if (pane === null) return null;
  const control = (...args: string[]): Promise<ToolResult> =>
    run([controlProgram(program, 'wezterm'), 'cli', '--no-auto-start', ...args], CONTROL_LIMIT_MS, {
      WEZTERM_UNIX_SOCKET: env.get('WEZTERM_UNIX_SOCKET'),
    });
  return {
    raisesWindow: false,
    select: async () => (await control('activate-pane', '--pane-id', `${pane}`)).outcome === 'ok',
    async isFocused() {
      const all = jsonIn((await control('list-clients', '--format', 'json')).stdout, clients) ?? [];
      const focused = all.flatMap((client) => client.focused_pane_id ?? []);
      return focused.length === 1 ? focused[0] === pane : null;
    },
  };
}
