import type { Board } from './board';
import type { State } from './states';

/** `none` is the icon for a board with no worst state to show. */
export type TrayState = Exclude<State, 'closed'> | 'none';

export interface TrayIconSpec {
  state: TrayState;
  /** How many agents need a person. */
  count: number;
  warning: boolean;
}

export function trayIconSpec(board: Board): TrayIconSpec {
  return {
    state: board.worst === null || board.worst === 'closed' ? 'none' : board.worst,
    count: board.queue.length,
    warning: board.problems.length > 0,
  };
}

/** The icon's file in `dist/icons/tray/`; Electron finds the `@2x` one beside it. */
export function trayIconName({ state, count, warning }: TrayIconSpec): string {
  const badge = count === 0 ? '' : `-${count > 9 ? 'many' : count}`;
  return `${state}${badge}${warning ? '-warning' : ''}.png`;
}
