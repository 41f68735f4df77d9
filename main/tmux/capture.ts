import type { Screen } from '../model/verdict';
import { firstRows } from './framing';
import type { Query, TmuxServer } from './server';
import { newMarker } from './syntax';

export interface Capture extends Screen {
  /** Captured together with the text, because a resize explains why a dialog reads differently. */
  size: string;
  /** The pane's own process. It differs if the pane id has been reused since the listing. */
  pid: number;
}

const HISTORY_LINES = 2000;

/** Closed panes are left out. When several queries share one call, this one must come last. */
export function captureQuery(paneIds: readonly string[]): Query<Map<string, Capture>> {
  const marker = newMarker();
  const header = `${marker}#{pane_id} #{pane_pid} #{pane_width}x#{pane_height} #{pane_title}`;
  return {
    commands: paneIds.flatMap((id) => [
      ['display-message', '-p', '-t', id, header],
      ['capture-pane', '-p', '-t', id],
    ]),
    read: (output) => new Map(output.split(marker).slice(1).flatMap(toEntry)),
  };
}

export async function capture(
  tmux: TmuxServer,
  paneIds: readonly string[],
): Promise<Map<string, Capture>> {
  return (await tmux.ask(captureQuery(paneIds)))[0];
}

/** The last lines that have scrolled out of a pane. */
export async function historyOf(tmux: TmuxServer, paneId: string): Promise<string> {
  const range = ['-S', `-${HISTORY_LINES}`, '-E', '-1'];
  const { stdout } = await tmux.attempt([
    ['display-message', '-p', '-t', paneId, '#{history_size}'],
    ['capture-pane', '-p', '-t', paneId, ...range],
  ]);
  // With no history, tmux prints the first line of the screen instead, which must be dropped.
  const rows = Math.min(parseInt(stdout) || 0, HISTORY_LINES);
  return firstRows(stdout.slice(stdout.indexOf('\n') + 1), rows);
}

function toEntry(slice: string): [string, Capture][] {
  // Copied, because V8 keeps the whole output in memory for as long as a slice of it is alive.
  const part = Buffer.from(slice, 'utf16le').toString('utf16le');
  const [head, id, pid, size, title = ''] = /^(%\d+) (\d+) (\S+) ([^\n]*)\n/.exec(part) ?? [];
  if (!head || !id || !size || part.length === head.length) return [];
  const text = firstRows(part.slice(head.length), Number(size.split('x')[1]));
  return [[id, { text, title, size, pid: Number(pid) }]];
}
