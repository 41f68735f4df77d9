// A command that the user added may be a wrapper around a known agent, whose rules then read it.
import type { ProcessNode } from '../../model/process';
import type { Screen } from '../../model/verdict';
import type { Kind } from '../kind';
import { identify } from '../process/identify';
import { hasLeftScreen, identifyByScreen, showsInterface } from './identify';

/**
 * The kind that runs under the wrapper, or else that its screen shows or last showed. An agent that
 * the wrapper runs out of sight, or that has ended, does not count.
 */
export function wrappedKind(
  wrapper: { screen: Screen; process: ProcessNode | null; last: string | undefined },
  kinds: Kind[],
): Kind | null {
  const { screen, process, last } = wrapper;
  const isShown = (kind: Kind): boolean =>
    kind.builtIn && showsInterface(kind, screen) && !hasLeftScreen(kind, screen);
  return (
    kindsUnder(process, kinds).find(isShown) ??
    identifyByScreen(screen, kinds) ??
    kinds.find((kind) => kind.id === last && isShown(kind)) ??
    null
  );
}

function kindsUnder(process: ProcessNode | null, kinds: Kind[]): Kind[] {
  return (process?.children ?? []).flatMap((child) => {
    const found = identify(child, kinds);
    if (found === null) return [];
    return found.kind.builtIn ? found.kind : kindsUnder(found.process, kinds);
  });
}
