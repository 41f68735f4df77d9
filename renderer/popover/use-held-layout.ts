import { useRef, useState } from 'preact/hooks';
import type { Agent, Board } from '../../main/model/board';
import { isCoveredBy } from './acting/form-pages';
import { countHeldBack, holdLayout, layoutOf, type Layout } from './layout';

/** An agent that the person has just dealt with, and the request that it had then. */
export type Handled = Pick<Agent, 'id' | 'question'>;

interface HeldLayout {
  layout: Layout;
  /** How many agents have no entry in the queue or no row yet because the layout is held. */
  heldBack: number;
  /** The keys of the entries that have just gone because the person dealt with them. */
  cleared: string[];
  /** Lets this agent's entries appear or disappear once, although the layout is held. */
  markHandled: (handled: Handled) => void;
  /** Updates the layout from the board once, and then holds it again. */
  catchUp: () => void;
}

/** What keeps the list from reordering. */
export type Hold = 'pointer' | 'keyboard' | null;

/** The entries of `layout` that `other` lacks. */
function entriesOnlyIn(layout: Layout, other: Layout): Layout['rows'] {
  const keys = new Set([...other.needs, ...other.rows].map(({ key }) => key));
  return [...layout.needs, ...layout.rows].filter(({ key }) => !keys.has(key));
}

/**
 * `filter` applies before the hold. Otherwise a held row would disappear when it stops matching.
 */
export function useHeldLayout(
  board: Board,
  hold: Hold,
  filter: (layout: Layout) => Layout,
): HeldLayout {
  const last = useRef<Layout | null>(null);
  const handled = useRef(new Map<string, Handled>()).current;
  const [, redraw] = useState({});
  const wanted = filter(layoutOf(board));

  // A later request of the same agent is one that the person has not dealt with.
  for (const { id, state, question } of board.agents) {
    if (state === 'blocked' && !isCoveredBy(handled.get(id)?.question, question))
      handled.delete(id);
  }
  const before = last.current ?? wanted;
  const isHeld = hold !== null && last.current !== null && before.rows.length > 0;
  const layout = isHeld ? holdLayout(before, board, new Set(handled.keys()), wanted) : wanted;
  const cleared = entriesOnlyIn(before, layout).filter(({ agent }) => handled.has(agent.id));
  for (const { agent } of [...cleared, ...entriesOnlyIn(layout, before)]) handled.delete(agent.id);
  last.current = layout;

  return {
    layout,
    heldBack: countHeldBack(layout, { ...board, agents: wanted.rows.map((row) => row.agent) }),
    cleared: cleared.map(({ key }) => key),
    markHandled(one) {
      handled.set(one.id, one);
      redraw({});
    },
    catchUp() {
      last.current = null;
      redraw({});
    },
  };
}
