import { shellQuote } from '../hosts/shell';
import type { Desktop } from '../monitor/state/in-view';
import { list, shows, type Client, type Listing, type Pane, type Place } from '../tmux/listing';
import { attachArgv, select } from '../tmux/select';
import type { TmuxServer } from '../tmux/server';

export interface JumpContext {
  desktop: Desktop;
  /** Every server that answers. */
  servers: TmuxServer[];
  /** The tmux client in which the user pressed a key. If it is attached, no window is raised. */
  client?: string | undefined;
}

/** A pane, as it was when last listed. */
export interface PaneRef {
  tmux: TmuxServer;
  pane: Pane;
}

export interface ServerView {
  tmux: TmuxServer;
  listing: Listing;
}

/** Finds the pane in a fresh listing. The pid is compared too, as a restarted server reuses ids. */
function livePane(listing: Listing, known: Pane): Pane {
  const pane = listing.panes.find(({ id, pid }) => id === known.id && pid === known.pid);
  if (pane === undefined) throw new Error('That pane has closed.');
  return pane;
}

export async function viewsOf(servers: TmuxServer[]): Promise<ServerView[]> {
  const views = servers.map(async (tmux) => ({ tmux, listing: await list(tmux) }));
  return (await Promise.allSettled(views)).flatMap((view) =>
    view.status === 'fulfilled' ? view.value : [],
  );
}

/** A key for a pane that is unique across hosts and servers. */
export function paneKeyOf({ tmux, pane }: PaneRef): string {
  return `${tmux.host.name} ${tmux.socket} ${pane.id}`;
}

export async function openPanes(servers: TmuxServer[]): Promise<PaneRef[]> {
  const views = await viewsOf(servers);
  return views.flatMap(({ tmux, listing }) => listing.panes.map((pane) => ({ tmux, pane })));
}

export async function paneWithKey(servers: TmuxServer[], key: string): Promise<PaneRef> {
  const found = (await openPanes(servers)).find((open) => paneKeyOf(open) === key);
  if (found === undefined) throw new Error('That pane has closed.');
  return found;
}

/** Shows a pane to the person: selects it, and raises or opens a terminal on it. */
export async function jump(context: JumpContext, { tmux, pane: known }: PaneRef): Promise<void> {
  const listing = await list(tmux);
  const pane = livePane(listing, known);
  const named = tmux.host.isLocal && listing.clients.find(({ name }) => name === context.client);
  const clients = named ? [named] : byNearness(listing.clients, pane);
  const [client = null] = clients;
  const place = pane.places.find((at) => client && isOn(client, at)) ?? pane.places[0];
  await select(tmux, pane, place, client);
  if (named) return;

  const showing = clients.filter((one) => one === client || isOn(one, place));
  if (await raiseAny(context, tmux, showing, pane.id)) return;
  const terminals = await context.desktop.terminals();
  if (terminals !== null) return terminals.open(await attachArgv(tmux, place.sessionId));
  const attach = (await attachArgv(tmux, `=${place.sessionName}`)).map(shellQuote).join(' ');
  throw new Error(`The pane is selected, but no terminal is attached to show it. Run: ${attach}`);
}

/**
 * Raises the terminal of the first client that has one. False if no terminal is on this machine.
 */
export async function raiseAny(
  context: JumpContext,
  tmux: TmuxServer,
  clients: Client[],
  paneId: string,
): Promise<boolean> {
  if (clients.length === 0) return false;
  const terminals = await context.desktop.terminals();
  const others = context.servers.filter((other) => other !== tmux && other.host.isLocal);
  const views = await viewsOf(others);
  const failures: unknown[] = [];
  for (const end of await tmux.host.terminalsOf(clients)) {
    try {
      // The terminal may itself be a local pane, which runs ssh to that host or a nested tmux.
      const [outer] = views.flatMap((view) =>
        view.listing.panes.filter(({ tty }) => tty === end.tty).map((pane) => ({ ...view, pane })),
      );
      if (outer && outer.listing.clients.length > 0)
        await jump({ ...context, servers: others }, outer);
      else await terminals?.raise(end, paneId);
      return true;
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return terminals === null;
}

/** Best first: a client that shows the pane, then one on its session, then the last one used. */
function byNearness(clients: Client[], pane: Pane): Client[] {
  const nearness = (client: Client): number =>
    Number(shows(client, pane)) + Number(pane.places.some((place) => isOn(client, place)));
  return clients.toSorted((a, b) => nearness(b) - nearness(a) || b.activity - a.activity);
}

function isOn(client: Client, place: Place): boolean {
  return client.sessionId === place.sessionId;
}
