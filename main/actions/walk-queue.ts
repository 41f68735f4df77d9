// A walk jumps through the queue one agent at a time, and can return to where it began.

import { frontClient } from '../monitor/state/in-view';
import { loadWalk, saveWalk, type Walk } from '../store/walk-file';
import { shows, type Client, type Pane } from '../tmux/listing';
import { select } from '../tmux/select';
import { raiseAny, viewsOf, type JumpContext, type ServerView, type PaneRef } from './jump';
import { jumpTo, type Destination } from './jump-outside';

export interface WalkContext extends JumpContext {
  walkFile: string;
  now: number;
}

/** An entry of the queue. `episode` changes when the same agent needs something new. */
export interface QueueEntry {
  episode: string;
  destination: Destination;
}

/** A tmux client and its active pane. */
interface ClientFocus extends ServerView {
  client: Client;
  pane: Pane;
}

const WALK_LASTS_MS = 10 * 60_000;

/** Jumps to the first entry that this walk has not visited. After the last one, it starts over. */
export async function walkNext<Entry extends QueueEntry>(
  context: WalkContext,
  queue: Entry[],
): Promise<Entry> {
  const focuses = focusesIn(await viewsOf(context.servers));
  const front = await userFocus(context, focuses);
  const walk = ongoingWalk(context, front ? [front] : focuses);
  const unvisited = queue.find((entry) => !walk?.visited.includes(entry.episode));
  const entry =
    unvisited ?? queue.find((other) => keyOf(other.destination) !== walk?.lastPane) ?? queue[0];
  if (entry === undefined) throw new Error('No agent needs you.');

  const next: Walk = {
    version: 1,
    origin: walk?.origin ?? (await originOf(context, focuses, front)),
    visited: [...(unvisited ? (walk?.visited ?? []) : []), entry.episode],
    lastPane: keyOf(entry.destination),
    lastStepAt: context.now,
  };
  saveWalk(context.walkFile, next);
  await jumpTo(context, entry.destination);
  return entry;
}

/** Returns to the session, window, pane, zoom and desktop window in which the walk began. */
export async function walkBack(context: WalkContext): Promise<void> {
  const walk = loadWalk(context.walkFile);
  if (walk === null) throw new Error('There is no walk to go back from.');
  saveWalk(context.walkFile, null);

  const { seat: focus, window } = walk.origin;
  if (focus !== null) {
    const [location] = (await viewsOf(context.servers)).flatMap((view) =>
      view.listing.panes
        .map((pane) => ({ ...view, pane }))
        .filter((it) => keyOf(it) === focus.pane),
    );
    const place = location?.pane.places.find(({ sessionId }) => sessionId === focus.sessionId);
    if (!location || !place) throw new Error('The pane in which the walk began has closed.');
    const client = location.listing.clients.find(({ name }) => name === focus.client) ?? null;
    await select(location.tmux, location.pane, place, client, focus.zoomed);
    const elsewhere = window === null && client !== null && client.name !== context.client;
    if (elsewhere) await raiseAny(context, location.tmux, [client], location.pane.id);
  }
  if (window !== null) await (await context.desktop.terminals())?.raiseRemembered(window);
}

/** The pid is included because a restarted server reuses pane ids. */
function keyOf(destination: Destination): string {
  if ('agent' in destination) return destination.agent.id;
  const { tmux, pane } = destination;
  return [tmux.host.name, tmux.socket, pane.id, pane.pid].join(' ');
}

function focusesIn(views: ServerView[]): ClientFocus[] {
  const focuses = views.flatMap((view) =>
    view.listing.clients.flatMap((client) => {
      const pane = view.listing.panes.find((one) => one.active && shows(client, one));
      return pane ? { ...view, client, pane } : [];
    }),
  );
  return focuses.sort((a, b) => b.client.activity - a.client.activity);
}

/** The client that the user is working in, or null if that is not known. */
async function userFocus(
  context: WalkContext,
  focuses: ClientFocus[],
): Promise<ClientFocus | null> {
  const named = focuses.find(
    ({ tmux, client }) => tmux.host.isLocal && client.name === context.client,
  );
  if (named) return named;
  for (const tmux of new Set(focuses.map((focus) => focus.tmux))) {
    const own = focuses.filter((focus) => focus.tmux === tmux);
    const clients = own.map((focus) => focus.client);
    const front = await frontClient(clients, context.desktop, tmux.host);
    const focus = own.find(({ client }) => client === front);
    if (focus) return focus;
  }
  return null;
}

/**
 * The walk in progress. It ends when the user goes to another pane by hand, or after a long pause.
 */
function ongoingWalk(context: WalkContext, focuses: ClientFocus[]): Walk | null {
  const walk = loadWalk(context.walkFile);
  if (walk === null || context.now - walk.lastStepAt > WALK_LASTS_MS) return null;
  const isLast = (location: PaneRef): boolean => keyOf(location) === walk.lastPane;
  const stillOpen = focuses.some((focus) =>
    focus.listing.panes.some((pane) => isLast({ ...focus, pane })),
  );
  return stillOpen && !focuses.some(isLast) ? null : walk;
}

async function originOf(
  context: WalkContext,
  focuses: ClientFocus[],
  front: ClientFocus | null,
): Promise<Walk['origin']> {
  const focus = front ?? focuses[0];
  return {
    seat: focus
      ? {
          client: focus.client.name,
          sessionId: focus.client.sessionId,
          pane: keyOf(focus),
          zoomed: focus.pane.windowZoomed,
        }
      : null,
    // Not needed if a client is in front: raising that client also selects the right terminal tab.
    window: front ? null : ((await (await context.desktop.terminals())?.rememberFront()) ?? null),
  };
}
