import { useRef, useState } from 'preact/hooks';
import type { Board } from '../../main/model/board';
import { countHeldBack, holdLayout, layoutOf, type Layout } from './layout';

interface HeldLayout {
  layout: Layout;
  /** How many agents lack a card or a row because the order is held. */
  heldBack: number;
  /** Lets this agent's card come or go although the order is held. */
  markHandled: (id: string) => void;
  /** Takes the board's order once, and goes on holding. */
  catchUp: () => void;
}

/** What keeps the order as it is. Under the pointer even the person's own changes wait. */
export type Hold = 'pointer' | 'keyboard' | null;

/** `filter` applies before the hold, or a row would go when it stops matching. */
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
