import { resolveTarget } from '../actions/target';
import { LOCAL } from '../hosts/local';
import { messageOf } from '../model/wording';
import type { Station } from '../api/station';
import { tell } from '../tmux/select';
import { intentsOf } from './edits';
import { withStation } from './once';
import { UsageError } from './usage-error';

export interface FocusOptions {
  next?: boolean;
  back?: boolean;
  entry?: string;
  client?: string;
  host?: string[];
}

// A host that is slower than this is passed over, so that it does not hold up a key.
const HOSTS_MS = 4000;

export function focus(target: string | undefined, options: FocusOptions): Promise<void> {
  const { next, back, entry, client } = options;
  if ([target, next, back, entry].filter((given) => given !== undefined).length !== 1) {
    throw new UsageError('Give one of a target, --next, --back and --entry.');
  }
  if (entry !== undefined && !/^[1-9]\d*$/.test(entry)) {
    throw new UsageError('--entry takes a place in the queue, from 1.');
  }
  return withStation(async (station) => {
    try {
      await go(station, target, options);
    } catch (error) {
      // A key binding has no other place to say it.
      const feed = station.monitor.feeds.find(({ listing }) =>
        listing?.clients.some(({ name }) => name === client),
      );
      if (client && feed) await tell(feed.tmux, client, messageOf(error)).catch(() => undefined);
      throw error;
    }
  }, options.host);
}

async function go(
  station: Station,
  target: string | undefined,
  { next, back, entry, client }: FocusOptions,
): Promise<void> {
  const intents = intentsOf(station);
  const isHere = (): boolean =>
    station.board().agents.some(({ id, host, tmux, state }) => {
      const named = [id, tmux?.pane, tmux?.session].includes(target ?? '');
      return named && host === LOCAL && state !== 'closed';
    });
  await station.catchUp(() => (target === undefined ? HOSTS_MS : isHere() ? 0 : Infinity));
  if (back) return intents.back(client);
  if (next) return intents.next(client);
  const board = station.board();
  const name = target ?? board.queue[Number(entry) - 1];
  if (name === undefined) throw new Error(`The queue has no entry ${entry}.`);
  await intents.jump(resolveTarget(name, board, station.monitor).id, client);
}
