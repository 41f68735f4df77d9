import { useRef, useState } from 'preact/hooks';
import type { Board } from '../../main/model/board';
import { holdLayout, layoutOf, type Layout } from './layout';

interface HeldLayout {
  layout: Layout;
  /** Lets this agent's card come or go although the order is held. */
  markHandled: (id: string) => void;
  /** Takes the board's order once, and goes on holding. */
  catchUp: () => void;
}

export function useHeldLayout(board: Board, holding: boolean): HeldLayout {
  const last = useRef<Layout | null>(null);
  const handled = useRef(new Set<string>());
  const [, redraw] = useState({});

  if (holding && last.current !== null && last.current.rows.length > 0) {
    last.current = holdLayout(last.current, board, handled.current);
  } else {
    last.current = layoutOf(board);
    handled.current.clear();
  }
  return {
    layout: last.current,
    markHandled: (id) => handled.current.add(id),
    catchUp: () => {
      last.current = null;
      redraw({});
    },
  };
}
