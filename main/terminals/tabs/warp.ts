import { CONTROL_LIMIT_MS, focusUnknown, type TabContext, type Tab } from './tab';

const FOCUS_URL = /^warp[a-z]*:\/\/session\/[\da-f]{32}$/;

export function warpTab({ run, env, urlOpener }: TabContext): Tab | null {
  const url = env.get('WARP_FOCUS_URL') ?? '';
  if (!FOCUS_URL.test(url)) return null;
  return {
    raisesWindow: true,
    select: async () => (await run([urlOpener, url], CONTROL_LIMIT_MS)).outcome === 'ok',
    isFocused: focusUnknown,
  };
}
