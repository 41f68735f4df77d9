import type { Screen } from '../model/verdict';
import type { TmuxServer } from './server';
import { newMarker } from './syntax';

export interface Capture extends Screen {
  /** With the screen, since a resize explains why a dialog now reads differently. */
  size: string;
  /** The pane's own process. It differs if the pane id has been reused since the listing. */
  pid: number;
}

/** The screens of panes, in one call. A pane that has closed is left out. */
export async function capture(
  tmux: TmuxServer,
  paneIds: readonly string[],
): Promise<Map<string, Capture>> {
  const captures = new Map<string, Capture>();
  if (paneIds.length === 0) return captures;
  const marker = newMarker();
  const header = `${marker}#{pane_id} #{pane_pid} #{pane_width}x#{pane_height} #{pane_title}`;
  const { stdout } = await tmux.attempt(
    paneIds.flatMap((id) => [
      ['display-message', '-p', '-t', id, header],
      ['capture-pane', '-p', '-t', id],
    ]),
  );
  for (const slice of stdout.split(marker)) {
    // A copy, since a slice that is kept would keep the whole output in memory.
    const part = Buffer.from(slice).toString();
    const [head, id, pid, size, title] = /^(%\d+) (\d+) (\S+) ([^\n]*)\n/.exec(part) ?? [];
    if (!head || !id || !size || part.length === head.length) continue;
    captures.set(id, { text: part.slice(head.length), title: title ?? '', size, pid: Number(pid) });
  }
  return captures;
}
