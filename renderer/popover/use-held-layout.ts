import { useRef, useState } from 'preact/hooks';
import type { Board } from '../../main/model/board';
import { countHeldBack, holdLayout, layoutOf, type Layout } from './layout';

interface HeldLayout {
  layout: Layout;
  /** How many agents have no card or no row yet because the layout is held. */
  heldBack: number;
  /** Lets this agent's card appear or disappear although the layout is held. */
  markHandled: (id: string) => void;
  /** Updates the layout from the board once, and then holds it again. */
  catchUp: () => void;
}

/** What keeps the list from reordering. Under the pointer, even the user's own changes wait. */
export type Hold = 'pointer' | 'keyboard' | null;

/**
 * `filter` applies before the hold. Otherwise a held row would disappear when it stops matching.
 */
export function useHeldLayout(
  board: Board,
  hold: Hold,
  filter: (layout: Layout) => Layout,
): HeldLayout {
  const last = useRef<Layout | null>(null);
  const handled = useRef(new Set<string>());
  const [, redraw] = useState({});
  const wanted = filter(layoutOf(board));

  if (hold !== 'keyboard') handled.current.clear();
  if (hold !== null && last.current !== null && last.current.rows.length > 0) {
    last.current = holdLayout(last.current, board, handled.current);
  } else {
    last.current = wanted;
  }
  return {
    layout: last.current,
    heldBack: countHeldBack(last.current, {
      ...board,
      agents: wanted.rows.map((row) => row.agent),
    }),
    markHandled: (id) => handled.current.add(id),
    catchUp: () => {
      last.current = null;
      redraw({});
    },
  };
}
