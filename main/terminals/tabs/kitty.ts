import * as z from 'zod';
import { jsonIn, type ToolResult } from '../run-tool';
import { controlProgram, CONTROL_LIMIT_MS, type TabContext, type Tab } from './tab';

const part = z.object({ id: z.number(), is_focused: z.boolean() });
const listing = z.array(part.extend({ tabs: z.array(part.extend({ windows: z.array(part) })) }));

/** Needs `allow_remote_control` and `listen_on`, both off by default. */
export function kittyTab({ run, program, env }: TabContext): Tab | null {
  const address = env.get('KITTY_LISTEN_ON');
  const id = Number(env.get('KITTY_WINDOW_ID'));
  if (!address || !id) return null;
  const control = (...args: string[]): Promise<ToolResult> =>
    run([controlProgram(program, 'kitty'), '@', `--to=${address}`, ...args], CONTROL_LIMIT_MS);
  return {
    raisesWindow: true,
    select: async () => (await control('focus-window', `--match=id:${id}`)).outcome === 'ok',
    async isFocused() {
      const focused = <Part extends z.infer<typeof part>>(parts?: Part[]): Part | undefined =>
        parts?.find((one) => one.is_focused);
      const all = jsonIn((await control('ls')).stdout, listing);
      return all && focused(focused(focused(all)?.tabs)?.windows)?.id === id;
    },
  };
}
