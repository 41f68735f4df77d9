import { frontClient } from '../monitor/attention';
import { loadWalk, saveWalk, type Walk } from '../store/walk-file';
import { list, shows, type Client, type Listing, type Pane } from '../tmux/listing';
import { select } from '../tmux/select';
import { jump, livePane, raiseAny, type JumpContext } from './jump';

export interface WalkContext extends JumpContext {
  walkFile: string;
  now: number;
}

/** An entry of the queue. `episode` differs when the same agent comes to need something else. */
export interface Stop {
  episode: string;
  pane: Pane;
}

const WALK_LASTS_MS = 10 * 60_000;

/** Goes to the first stop that this walk has not visited. After the last, it goes round again. */
export async function walkNext<Entry extends Stop>(
  context: WalkContext,
  queue: Entry[],
): Promise<Entry> {
  const listing = await list(context.tmux);
  const front = await personsClient(context, listing);
  const walk = ongoingWalk(context, listing, front);
  const unvisited = queue.find((stop) => !walk?.visited.includes(stop.episode));
  const stop = unvisited ?? queue.find(({ pane }) => pane.id !== walk?.lastPane) ?? queue[0];
  if (stop === undefined) throw new Error('No agent needs you.');

  saveWalk(context.walkFile, {
    version: 1,
    server: listing.server,
    origin: walk?.origin ?? (await originOf(context, listing, front)),
    visited: [...(unvisited ? (walk?.visited ?? []) : []), stop.episode],
    lastPane: stop.pane.id,
    lastStepAt: context.now,
  });
  await jump(context, listing, livePane(listing, stop.pane));
  return stop;
}

/** Returns to the session, window, pane, zoom and desktop window in which the walk began. */
export async function walkBack(context: WalkContext): Promise<void> {
  const listing = await list(context.tmux);
  const walk = loadWalk(context.walkFile);
  if (walk?.server !== listing.server) throw new Error('There is no walk to go back from.');
  saveWalk(context.walkFile, null);

  const { view, window } = walk.origin;
  const client = listing.clients.find(({ name }) => name === view?.client);
  if (view !== null) {
    const pane = listing.panes.find(({ id }) => id === view.pane);
    const place = pane?.places.find(({ sessionId }) => sessionId === view.sessionId);
    if (!pane || !place) throw new Error('The pane in which the walk began has closed.');
    await select(context.tmux, pane, place, client ?? null, view.zoomed);
  }
  if (window !== null) await (await context.desk.terminals())?.raiseRemembered(window);
  else if (client && context.client === undefined) await raiseAny(context, [client]);
}

/** The client that the person is in, if that can be told. */
async function personsClient(context: WalkContext, listing: Listing): Promise<Client | null> {
  const named = listing.clients.find(({ name }) => name === context.client);
  const { desk, tmux } = context;
  const front = named ?? (await frontClient(listing.clients, desk, tmux.host.processes));
  return typeof front === 'string' ? null : front;
}

/** A walk ends when the person goes to another pane by themselves, or leaves it for long. */
function ongoingWalk(context: WalkContext, listing: Listing, front: Client | null): Walk | null {
  const walk = loadWalk(context.walkFile);
  if (walk?.server !== listing.server || context.now - walk.lastStepAt > WALK_LASTS_MS) return null;
  const last = listing.panes.find(({ id }) => id === walk.lastPane);
  const clients = front ? [front] : listing.clients;
  const left = last && clients.length > 0 && !clients.some((client) => isIn(client, last));
  return left ? null : walk;
}

async function originOf(
  context: WalkContext,
  listing: Listing,
  front: Client | null,
): Promise<Walk['origin']> {
  const client = front ?? listing.clients.toSorted((a, b) => b.activity - a.activity)[0];
  const pane = client && listing.panes.find((candidate) => isIn(client, candidate));
  const terminals = context.client === undefined ? await context.desk.terminals() : null;
  return {
    view: pane
      ? {
          client: client.name,
          sessionId: client.sessionId,
          pane: pane.id,
          zoomed: pane.windowZoomed,
        }
      : null,
    // A terminal is raised through its client, which also finds the right tab.
    window: front ? null : ((await terminals?.rememberFront()) ?? null),
  };
}

function isIn(client: Client, pane: Pane): boolean {
  return pane.active && shows(client, pane);
}
