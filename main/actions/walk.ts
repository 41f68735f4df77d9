// A walk jumps through the queue one agent at a time, and can return to where it began.

import { frontClient } from '../monitor/state/in-view';
import { loadWalk, saveWalk, type Walk } from '../store/walk-file';
import { shows, type Client, type Pane } from '../tmux/listing';
import { select } from '../tmux/select';
import type { TmuxServer } from '../tmux/server';
import { jump, raiseAny, viewsOf, type JumpContext, type ServerView, type PaneRef } from './jump';

export interface WalkContext extends JumpContext {
  walkFile: string;
  now: number;
}

/** An entry of the queue. `episode` changes when the same agent needs something new. */
export interface Stop extends PaneRef {
  episode: string;
}

/** A tmux client and its active pane. */
interface Seat extends ServerView {
  client: Client;
  pane: Pane;
}

const WALK_LASTS_MS = 10 * 60_000;

/** Jumps to the first entry that this walk has not visited. After the last one, it starts over. */
export async function walkNext<Entry extends Stop>(
  context: WalkContext,
  queue: Entry[],
): Promise<Entry> {
  const seats = seatsIn(await viewsOf(context.servers));
  const front = await personsSeat(context, seats);
  const walk = ongoingWalk(context, front ? [front] : seats);
  const unvisited = queue.find((stop) => !walk?.visited.includes(stop.episode));
  const stop = unvisited ?? queue.find((other) => keyOf(other) !== walk?.lastPane) ?? queue[0];
  if (stop === undefined) throw new Error('No agent needs you.');

  const next: Walk = {
    version: 1,
    origin: walk?.origin ?? (await originOf(context, seats, front)),
    visited: [...(unvisited ? (walk?.visited ?? []) : []), stop.episode],
    lastPane: keyOf(stop),
    lastStepAt: context.now,
  };
  saveWalk(context.walkFile, next);
  await jump(context, stop);
  return stop;
}

/** Returns to the session, window, pane, zoom and desktop window in which the walk began. */
export async function walkBack(context: WalkContext): Promise<void> {
  const walk = loadWalk(context.walkFile);
  if (walk === null) throw new Error('There is no walk to go back from.');
  saveWalk(context.walkFile, null);

  const { seat, window } = walk.origin;
  if (seat !== null) {
    const [spot] = (await viewsOf(context.servers)).flatMap((view) =>
      view.listing.panes.map((pane) => ({ ...view, pane })).filter((it) => keyOf(it) === seat.pane),
    );
    const place = spot?.pane.places.find(({ sessionId }) => sessionId === seat.sessionId);
    if (!spot || !place) throw new Error('The pane in which the walk began has closed.');
    const client = spot.listing.clients.find(({ name }) => name === seat.client) ?? null;
    await select(spot.tmux, spot.pane, place, client, seat.zoomed);
    const elsewhere = window === null && client !== null && client.name !== context.client;
    if (elsewhere) await raiseAny(context, spot.tmux, [client], spot.pane.id);
  }
  if (window !== null) await (await context.desktop.terminals())?.raiseRemembered(window);
}

/** The pid is included because a restarted server reuses pane ids. */
function keyOf({ tmux, pane }: { tmux: TmuxServer; pane: Pane }): string {
  return [tmux.host.name, tmux.socket, pane.id, pane.pid].join(' ');
}

function seatsIn(views: ServerView[]): Seat[] {
  const seats = views.flatMap((view) =>
    view.listing.clients.flatMap((client) => {
      const pane = view.listing.panes.find((one) => one.active && shows(client, one));
      return pane ? { ...view, client, pane } : [];
    }),
  );
  return seats.sort((a, b) => b.client.activity - a.client.activity);
}

/** The client that the user is working in, or null if that is not known. */
async function personsSeat(context: WalkContext, seats: Seat[]): Promise<Seat | null> {
  const named = seats.find(
    ({ tmux, client }) => tmux.host.isLocal && client.name === context.client,
  );
  if (named) return named;
  for (const tmux of new Set(seats.map((seat) => seat.tmux))) {
    const own = seats.filter((seat) => seat.tmux === tmux);
    const clients = own.map((seat) => seat.client);
    const front = await frontClient(clients, context.desktop, tmux.host);
    const seat = own.find(({ client }) => client === front);
    if (seat) return seat;
  }
  return null;
}

/**
 * The walk in progress. It ends when the user goes to another pane by hand, or after a long pause.
 */
function ongoingWalk(context: WalkContext, seats: Seat[]): Walk | null {
  const walk = loadWalk(context.walkFile);
  if (walk === null || context.now - walk.lastStepAt > WALK_LASTS_MS) return null;
  const isLast = (spot: PaneRef): boolean => keyOf(spot) === walk.lastPane;
  const stillOpen = seats.some((seat) =>
    seat.listing.panes.some((pane) => isLast({ ...seat, pane })),
  );
  return stillOpen && !seats.some(isLast) ? null : walk;
}

async function originOf(
  context: WalkContext,
  seats: Seat[],
  front: Seat | null,
): Promise<Walk['origin']> {
  const seat = front ?? seats[0];
  return {
    seat: seat
      ? {
          client: seat.client.name,
          sessionId: seat.client.sessionId,
          pane: keyOf(seat),
          zoomed: seat.pane.windowZoomed,
        }
      : null,
    // Not needed if a client is in front: raising that client also selects the right terminal tab.
    window: front ? null : ((await (await context.desktop.terminals())?.rememberFront()) ?? null),
  };
}
