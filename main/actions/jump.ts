import { shellQuote } from '../hosts/shell';
import { terminalClients, type Desk } from '../monitor/attention';
import { shows, type Client, type Listing, type Pane, type Place } from '../tmux/listing';
import { attachArgv, select } from '../tmux/select';
import type { TmuxServer } from '../tmux/server';

export interface JumpContext {
  tmux: TmuxServer;
  desk: Desk;
  /** The tmux client in which the person pressed a key. It is moved, and nothing is raised. */
  client?: string | undefined;
}

/** The pane as it is now. Its id alone is not enough, as a restarted server reuses ids. */
export function livePane(listing: Listing, known: Pane): Pane {
  const pane = listing.panes.find(({ id, pid }) => id === known.id && pid === known.pid);
  if (pane === undefined) throw new Error('That pane has closed.');
  return pane;
}

/** Shows a pane to the person: selects it, and raises or opens a terminal on it. */
export async function jump(context: JumpContext, listing: Listing, pane: Pane): Promise<void> {
  const { tmux, desk } = context;
  const clients = candidates(listing.clients, pane, context.client);
  const [client = null] = clients;
  const place = placeFor(pane, client);
  await select(tmux, pane, place, client);
  if (context.client !== undefined) return;

  const terminals = await desk.terminals();
  if (client !== null) {
    await raiseAny(context, [client, ...clients.slice(1).filter((one) => isOn(one, place))]);
  } else if (terminals !== null) {
    await terminals.open(attachArgv(tmux, place));
  } else {
    const attach = `tmux attach -t ${shellQuote(`=${place.sessionName}`)}`;
    throw new Error(`The pane is selected, but no terminal is attached to show it. Run: ${attach}`);
  }
}

/** Raises the first of these clients that has a window on this desktop. */
export async function raiseAny({ tmux, desk }: JumpContext, clients: Client[]): Promise<void> {
  const terminals = await desk.terminals();
  if (terminals === null) return;
  const failures: unknown[] = [];
  for (const client of await terminalClients(clients, tmux.host.processes)) {
    try {
      return await terminals.raise(client);
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}

/** Best first: one that shows the pane, then one on its session, then the one last typed in. */
function candidates(clients: Client[], pane: Pane, named: string | undefined): Client[] {
  if (named !== undefined) {
    const client = clients.find(({ name }) => name === named);
    if (client === undefined) throw new Error(`tmux has no client ${named}.`);
    return [client];
  }
  const nearness = (client: Client): number =>
    Number(shows(client, pane)) + Number(pane.places.some((place) => isOn(client, place)));
  return clients.toSorted((a, b) => nearness(b) - nearness(a) || b.activity - a.activity);
}

function placeFor(pane: Pane, client: Client | null): Place {
  return pane.places.find((place) => client && isOn(client, place)) ?? pane.places[0];
}

function isOn(client: Client, place: Place): boolean {
  return client.sessionId === place.sessionId;
}
