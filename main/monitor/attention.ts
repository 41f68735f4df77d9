// Whether a person is looking at a pane.
import type { ProcessTable } from '../hosts/process-table';
import type { TerminalClient, Terminals } from '../terminals';
import { shows, type Client, type Pane } from '../tmux/listing';

export interface Presence {
  /** Time since the last key or pointer movement, where the system tells. */
  idleMs: number | null;
  locked: boolean;
}

/** The client whose terminal has the keyboard. `no-desktop` is a machine reached only by ssh. */
export type Front = Client | 'none' | 'unknown' | 'no-desktop';

export const LATELY_MS = 30_000;
const ACTIVITY_STEP_MS = 1000;

export function isLooking(
  episode: { pane: Pane; since: number },
  client: Client,
  front: Front,
  presence: Presence,
  now: number,
): boolean {
  if (!shows(client, episode.pane)) return false;
  const typedAt = client.activity * 1000;
  const typedLately = now - typedAt < LATELY_MS;
  if (front === 'no-desktop') return typedLately;
  // Keys that reached this client prove a reader, also one who is attached from afar.
  if (typedLately && typedAt > episode.since + ACTIVITY_STEP_MS) return true;
  const present = presence.idleMs === null ? typedLately : presence.idleMs < LATELY_MS;
  return front === client && present && !presence.locked;
}

/** The person's desktop. `terminals` gives null where there is none. */
export interface Desk {
  terminals(): Promise<Terminals | null>;
  presence(): Promise<Presence>;
}

export async function terminalClients(
  clients: readonly Client[],
  processes: ProcessTable,
): Promise<TerminalClient[]> {
  const table = await processes.snapshot();
  return clients.map(({ pid, tty }) => ({ pid, tty, ancestors: table.ancestors(pid) }));
}

export async function frontClient(
  clients: readonly Client[],
  desk: Desk,
  processes: ProcessTable,
): Promise<Front> {
  const terminals = await desk.terminals();
  if (terminals === null) return 'no-desktop';
  const front = await terminals
    .frontmost(await terminalClients(clients, processes))
    .catch(() => 'unknown' as const);
  if (typeof front === 'string') return front;
  return clients.find((client) => client.pid === front.pid) ?? 'unknown';
}
