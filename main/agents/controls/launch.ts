import type { ProcessNode } from '../../model/process';
import type { Kind } from '../kind';
import type { Page } from '../page';
import { controlsOf } from './kinds';

export function usualCommand(kind: Kind): string {
  return controlsOf(kind.id).command ?? kind.process.names[0] ?? kind.id;
}

export function bypassFlag(kind: string): string | null {
  return controlsOf(kind).bypass?.[0] ?? null;
}

/** By whole arguments, so that a prompt which mentions the flag does not count. */
export function startedBypassed(kind: string, { argv }: ProcessNode): boolean {
  const end = argv.indexOf('--');
  const words = (end < 0 ? argv : argv.slice(0, end)).flatMap((word) =>
    word.startsWith('--') ? word.split('=') : word,
  );
  return (controlsOf(kind).bypass ?? []).some((flag) => {
    const [name, value] = flag.split(' ');
    return words.some((word, at) => word === name && (!value || words[at + 1] === value));
  });
}

/** Null while a dialog or a menu hides the place where it would say so. */
export function showsBypass(kind: string, page: Page): boolean | null {
  if (page.input === null) return null;
  const shown = `${page.text('input')}\n${page.text('footer')}`;
  return controlsOf(kind).bypassShows?.test(shown) ?? false;
}
