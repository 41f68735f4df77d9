import { resolveTarget } from '../actions/target';
import { messageOf } from '../model/wording';
import type { Station } from '../service/station';
import { tell } from '../tmux/select';
import { intentsOf } from './edits';
import { withStation } from './once';
import { UsageError } from './usage-error';

export interface FocusOptions {
  next?: boolean;
  back?: boolean;
  entry?: string;
  client?: string;
}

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
  });
}

async function go(
  station: Station,
  target: string | undefined,
  { next, back, entry, client }: FocusOptions,
): Promise<void> {
  const intents = intentsOf(station);
  await station.catchUp();
  if (back) return intents.back(client);
  if (next) return intents.next(client);
  const board = station.board();
  const name = target ?? board.queue[Number(entry) - 1];
  if (name === undefined) throw new Error(`The queue has no entry ${entry}.`);
  await intents.jump(resolveTarget(name, board, station.monitor).id, client);
}
