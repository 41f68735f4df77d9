// Keeps an agent's permission mode across a restart.
// A person can lower an agent's rights while it runs, and its flags would then raise them again.
import type { Screen } from '../../model/verdict';
import { parseScreen } from '../screen/classify';
import { bypasses } from '../controls/start-command';
import type { Kind } from '../kind';
import { liftsChecks, partsOf, type Part } from './arguments';
import { grammarOf } from './grammar';

/** The limited mode that its screen shows, or null. `last` is kept while that is hidden. */
export function modeShown(kind: Kind, screen: Screen, last: string | null): string | null {
  const { modes } = grammarOf(kind.id);
  if (!modes) return null;
  const namedIn = (text: string): string[] =>
    Object.entries(modes.shows).flatMap(([mode, shows]) => (shows.test(text) ? mode : []));
  // Most captures show no change, and need no layout.
  if (namedIn(screen.text).join() === (last ?? '')) return last;
  const { page } = parseScreen(kind, screen);
  if (page.input === null) return last;
  const shown = `${page.text('input')}\n${page.text('footer')}`;
  return namedIn(shown)[0] ?? (modes.others.test(shown) ? null : last);
}

/** The flags, changed if they would not start it in `mode` or a more limited one. */
export function flagsInMode(kind: string, flags: string[], mode: string | null): string[] {
  const { modes } = grammarOf(kind);
  const order = Object.keys(modes?.shows ?? {});
  if (!modes || mode === null || !order.includes(mode)) return flags;
  const parts = partsOf(kind, flags, true);
  const split = ({ words }: Part): string[] => words.join('=').split('=');
  const setsMode = (part: Part): boolean =>
    [modes.flag, ...(modes.overruledBy ?? [])].includes(split(part)[0] ?? '');
  const isLimited = (part: Part): boolean =>
    order.slice(0, order.indexOf(mode) + 1).includes(split(part)[1] ?? '');
  const setting = parts.filter(setsMode);
  if (setting.length > 0 && setting.every(isLimited)) return flags;
  return [...parts.flatMap((part) => (setsMode(part) ? [] : part.words)), modes.flag, mode];
}

/** The names of the flags that switch its checks off. */
export function liftingFlags(kind: string, parts: Part[]): string[] {
  const lifting = parts.filter((part) => liftsChecks(part) || bypasses(kind, [part]));
  return [...new Set(lifting.map(({ words }) => words[0]?.split('=')[0] ?? ''))];
}
