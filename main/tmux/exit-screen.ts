import type { Screen } from '../model/verdict';
import { captureQuery } from './capture';
import { stoppedIn } from './listing';
import type { TmuxServer } from './server';
import { newMarker } from './syntax';

/** What a pane shows after its program has exited. */
export interface ExitScreen extends Screen {
  cursorRow: number;
  /** The alternate screen is on. Full-screen programs turn it off when they exit cleanly. */
  isAlternate: boolean;
  /** The pids of the agents that the user has stopped in this pane through Panelight. */
  stopped: number[];
}

/** Null if the pane has closed, or has been respawned. */
export async function exitScreenOf(
  tmux: TmuxServer,
  pane: string,
  pid: number,
): Promise<ExitScreen | null> {
  const marker = newMarker();
  const format = `${marker}#{cursor_y},#{alternate_on},#{@panelight-stopped}${marker}`;
  const [[row, alternate, stopped = ''], screens] = await tmux.ask(
    {
      commands: [['display-message', '-p', '-t', pane, format]],
      read: (output) => output.split(marker)[1]?.split(',') ?? [],
    },
    captureQuery([pane]),
  );
  const screen = screens.get(pane);
  if (screen?.pid !== pid) return null;
  return {
    text: screen.text,
    title: screen.title,
    cursorRow: Number(row),
    isAlternate: alternate === '1',
    stopped: stoppedIn(stopped),
  };
}
