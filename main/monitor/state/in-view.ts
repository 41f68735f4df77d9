// Whether a person is looking at a pane, or at an agent's own tab.
import type { Host } from '../../hosts/host';
import type { TerminalClient, Terminals } from '../../terminals';
import { shows, type Client, type Pane } from '../../tmux/listing';
import type { HeadlessAgent } from '../discovery/found-agent';

export interface Presence {
  /** Time since the last key or pointer movement, where the system tells. */
  idleMs: number | null;
  locked: boolean;
}

/** The client whose terminal has the keyboard. `no-desktop` is a machine reached only by ssh. */
export type Front = Client | 'none' | 'unknown' | 'no-desktop';

export const LATELY_MS = 30_000;
/** tmux and the desktop give the time of input in whole seconds. */
export const INPUT_STEP_MS = 1000;

export function isLooking(
  episode: { pane: Pane; since: number },
  client: Client,
  front: Front,
  presence: Presence,
  now: number,
): boolean {
  // tmux counts the report of a lost focus as input too.
  if (!shows(client, episode.pane) || client.unfocused) return false;
  const typedAt = client.activity * 1000;
  const typedLately = now - typedAt < LATELY_MS;
  if (front === 'no-desktop') return typedLately;
  // Keys typed in this client prove that someone is reading it, also from another machine.
  if (typedLately && typedAt > episode.since + INPUT_STEP_MS) return true;
  const present = presence.idleMs === null ? typedLately : presence.idleMs < LATELY_MS;
  return front === client && present && !presence.locked;
}

export function isPresent({ idleMs, locked }: Presence): boolean {
  return idleMs !== null && idleMs < LATELY_MS && !locked;
}

export function lastInputAt(clients: Client[], { idleMs }: Presence, now: number): number {
  return Math.max(idleMs === null ? 0 : now - idleMs, ...clients.map((one) => one.activity * 1000));
}

/** The person's desktop. `terminals` gives null where there is none. */
export interface Desktop {
  terminals(): Promise<Terminals | null>;
  /** Where asking starts a process, an answer of up to that age will do. */
  presence(maxAgeMs?: number): Promise<Presence>;
}

/** Among agents of this machine, the one whose tab has the keyboard, if that is known. */
export async function frontAgent(
  agents: HeadlessAgent[],
  desktop: Desktop,
): Promise<HeadlessAgent | null> {
  const [first] = agents;
  const terminals = first && (await desktop.terminals());
  if (!first || !terminals) return null;
  const clients = agents.map(({ process, tty }) => ({ pid: process.pid, tty: tty ?? '' }));
  const front = await first.host
    .terminalsOf(clients)
    .then((ends) => terminals.frontmost(ends))
    .catch(() => 'unknown' as const);
  if (typeof front === 'string') return null;
  return agents.find(({ process }) => process.pid === front.pid) ?? null;
}

/** `reporting` holds the clients whose terminals are known to tell tmux about the focus. */
export async function frontClient(
  clients: readonly Client[],
  desktop: Desktop,
  host: Host,
  reporting: ReadonlySet<number> = new Set(),
): Promise<Front> {
  const terminals = await desktop.terminals();
  if (terminals === null) return 'no-desktop';
  const ends = await host.terminalsOf(clients).catch(() => null);
  if (ends === null) return 'unknown';
  const clientAt = (end: TerminalClient): Client | undefined => {
    if (host.isLocal) return clients.find(({ pid }) => pid === end.pid);
    // A login to another host can be matched to a tmux client there only if there is one of each.
    return ends.length === 1 && clients.length === 1 ? clients[0] : undefined;
  };
  const withFocus = (end: TerminalClient): TerminalClient => {
    const client = clientAt(end);
    const isKnown = client && (client.unfocused || reporting.has(client.pid));
    return isKnown ? { ...end, hasFocus: !client.unfocused } : end;
  };
  const front = await terminals.frontmost(ends.map(withFocus)).catch(() => 'unknown' as const);
  return typeof front === 'string' ? front : (clientAt(front) ?? 'unknown');
}
