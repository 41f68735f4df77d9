import { ServerClock } from './server-clock';
import type { Query, TmuxServer } from './server';
import { newMarker } from './syntax';

/**
 * A session and window in which a pane appears. Grouped sessions and linked windows give several.
 */
export interface Place {
  sessionId: string;
  sessionName: string;
  windowIndex: number;
  /** Its window is the session's current one. */
  current: boolean;
}

export interface Pane {
  id: string;
  index: number;
  pid: number;
  tty: string;
  size: string;
  active: boolean;
  /** How the pane's program exited, if tmux kept the pane afterwards. Null while it runs. */
  exit: { status: number | null; signal: string | null } | null;
  /** The pids of the agents that the user has stopped in this pane through Panelight. */
  stopped: number[];
  command: string;
  cwd: string;
  /** The values of `@panelight-kind` and `@panelight-state`. */
  pinnedKind: string;
  publishedState: string;
  windowId: string;
  /** Null unless somebody chose the name. */
  windowName: string | null;
  windowZoomed: boolean;
  /** The last output in the window, in whole seconds since 1970. */
  windowActivity: number;
  places: [Place, ...Place[]];
}

export interface Client {
  name: string;
  pid: number;
  tty: string;
  sessionId: string;
  /** The time of the client's last input, in whole seconds since 1970. */
  activity: number;
  /** Its terminal has reported that it lost the focus. That needs tmux 3.2 and `focus-events`. */
  unfocused: boolean;
}

export interface Listing {
  /** Identifies this run of the server. A restarted server reuses pane ids. */
  server: string;
  /** The values of `@panelight-queue` and `@panelight-saved`. */
  publishedQueue: string;
  saved: string;
  panes: Pane[];
  clients: Client[];
}

const SERVER_FIELDS = ['pid', 'start_time', '@panelight-queue', '@panelight-saved'] as const;

const PANE_FIELDS = [
  'pane_id',
  'pane_index',
  'pane_pid',
  'pane_tty',
  'pane_width',
  'pane_height',
  'pane_active',
  'pane_dead',
  'pane_dead_status',
  'pane_dead_signal',
  'pane_current_command',
  'pane_current_path',
  '@panelight-kind',
  '@panelight-state',
  '@panelight-stopped',
  'window_id',
  'window_index',
  'window_name',
  'window_active',
  'window_zoomed_flag',
  'window_activity',
  'automatic-rename',
  'session_id',
  'session_name',
] as const;

const CLIENT_FIELDS = [
  'client_name',
  'client_pid',
  'client_tty',
  'client_activity',
  'client_flags',
  'session_id',
] as const;

type Row<Fields extends readonly string[]> = Record<Fields[number], string>;

/** Builds a tmux format for some fields, and a parser that finds its rows among other output. */
function table<Fields extends readonly string[]>(
  fields: Fields,
): { format: string; rows(output: string): Row<Fields>[] } {
  const [frame, gap] = [newMarker(), newMarker()];
  return {
    format: `${frame}${fields.map((field) => `#{${field}}`).join(gap)}${frame}`,
    rows: (output) =>
      output
        .split(frame)
        .filter((_, index) => index % 2 === 1)
        .map((row) => {
          const values = row.split(gap);
          const named: Record<string, string> = {};
          fields.forEach((field, index) => (named[field] = values[index] ?? ''));
          return named as Row<Fields>;
        }),
  };
}

/** Lists a server's panes and clients. Times are converted to this machine's clock. */
export function listingQuery(clock = new ServerClock()): Query<Listing> {
  const [askedAt, timeMark] = [Date.now(), newMarker()];
  const [server, panes, clients] = [table(SERVER_FIELDS), table(PANE_FIELDS), table(CLIENT_FIELDS)];
  return {
    // On a server with no sessions the two list commands fail, which correctly gives empty lists.
    commands: [
      ['display-message', '-p', `${server.format}${timeMark}%s${timeMark}`],
      ['list-panes', '-a', '-F', panes.format],
      ['list-clients', '-F', clients.format],
    ],
    read(output) {
      const [about] = server.rows(output);
      clock.note(Number(output.split(timeMark)[1]), askedAt, Date.now());
      return {
        server: `${about?.pid}-${about?.start_time}`,
        publishedQueue: about?.['@panelight-queue'] ?? '',
        saved: about?.['@panelight-saved'] ?? '',
        panes: mergePlaces(panes.rows(output).map((row) => toPane(row, clock))),
        clients: clients.rows(output).map((row) => toClient(row, clock)),
      };
    },
  };
}

export async function list(tmux: TmuxServer): Promise<Listing> {
  return (await tmux.ask(listingQuery()))[0];
}

/** The server's pid, from `Listing.server`. */
export function serverPidOf(server: string): number {
  return parseInt(server, 10);
}

export function stoppedIn(option: string): number[] {
  return option.match(/\d+/g)?.map(Number) ?? [];
}

function mergePlaces(panes: Pane[]): Pane[] {
  const byId = new Map<string, Pane>();
  for (const pane of panes) {
    const first = byId.get(pane.id);
    if (first) first.places.push(...pane.places);
    else byId.set(pane.id, pane);
  }
  return [...byId.values()];
}

function toPane(row: Row<typeof PANE_FIELDS>, clock: ServerClock): Pane {
  const status = row.pane_dead_status === '' ? null : Number(row.pane_dead_status);
  return {
    id: row.pane_id,
    index: Number(row.pane_index),
    pid: Number(row.pane_pid),
    tty: row.pane_tty,
    size: `${row.pane_width}x${row.pane_height}`,
    active: row.pane_active === '1',
    exit: row.pane_dead === '1' ? { status, signal: row.pane_dead_signal || null } : null,
    stopped: stoppedIn(row['@panelight-stopped']),
    command: row.pane_current_command,
    cwd: row.pane_current_path,
    pinnedKind: row['@panelight-kind'],
    publishedState: row['@panelight-state'],
    windowId: row.window_id,
    windowName: row['automatic-rename'] === '0' ? row.window_name : null,
    windowZoomed: row.window_zoomed_flag === '1',
    // Output times are rounded up and input times down, so that rounding never hides a waiting
    // agent.
    windowActivity: Math.ceil(clock.toLocal(Number(row.window_activity))),
    places: [
      {
        sessionId: row.session_id,
        sessionName: row.session_name,
        windowIndex: Number(row.window_index),
        current: row.window_active === '1',
      },
    ],
  };
}

function toClient(row: Row<typeof CLIENT_FIELDS>, clock: ServerClock): Client {
  return {
    name: row.client_name,
    pid: Number(row.client_pid),
    tty: row.client_tty,
    sessionId: row.session_id,
    activity: Math.floor(clock.toLocal(Number(row.client_activity))),
    unfocused: /\battached\b/.test(row.client_flags) && !/\bfocused\b/.test(row.client_flags),
  };
}

/** Whether the pane is on that client's screen: in its current window, and not behind a zoom. */
export function shows(client: Client, pane: Pane): boolean {
  const inWindow = pane.places.some((at) => at.current && at.sessionId === client.sessionId);
  return inWindow && (pane.active || !pane.windowZoomed);
}

/** tmux 3.3a sometimes misses that a pane's program has ended, and so cannot say how. */
export function isUnreaped({ exit }: Pane): boolean {
  return exit !== null && exit.status === null && exit.signal === null;
}

/** Runs a trivial job. When any child of tmux exits, tmux reaps its other dead children too. */
export async function reap(tmux: TmuxServer): Promise<void> {
  await tmux.attempt([['run-shell', '-b', 'true']]);
}
