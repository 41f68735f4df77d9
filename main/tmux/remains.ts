import type { Screen } from '../model/verdict';
import { captureQuery } from './capture';
import { stoppedIn } from './listing';
import type { TmuxServer } from './server';
import { newMarker } from './syntax';

/** What a program has left in its pane. */
export interface Remains extends Screen {
  cursorRow: number;
  /** The screen that full-screen programs switch to, and leave when they exit in order. */
  isAlternate: boolean;
  /** The processes that the person has stopped there. */
  stopped: number[];
}

/** Null if the pane has closed, or has been started anew. */
export async function remainsOf(
  tmux: TmuxServer,
  pane: string,
  pid: number,
): Promise<Remains | null> {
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
