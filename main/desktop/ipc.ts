import { ipcMain } from 'electron';
import { REQUEST_CHANNEL } from '../model/channels';
import {
  REQUEST_SCHEMAS,
  type Outcome,
  type Payload,
  type Reply,
  type RequestName,
} from '../model/ipc';
import { describeFault } from '../model/settings';
import { messageOf } from '../model/wording';
import { PAGE_ORIGIN } from './pages';

export type Handlers = {
  [Name in RequestName]: (payload: Payload<Name>) => Reply<Name> | Promise<Reply<Name>>;
};

/** The one door from the pages. Sender, name and payload are all checked here. */
export function handleRequests(handlers: Handlers): void {
  ipcMain.handle(
    REQUEST_CHANNEL,
    async ({ senderFrame }, name: unknown, payload: unknown): Promise<Outcome<unknown>> => {
      try {
        if (!senderFrame?.url.startsWith(PAGE_ORIGIN)) throw new Error('Unknown sender.');
        if (!isRequestName(name)) throw new Error('Unknown request.');
        const { data, error } = REQUEST_SCHEMAS[name].safeParse(payload);
        if (error) throw new Error(describeFault(error));
        return { ok: true, value: await handlers[name](data as never) };
      } catch (error) {
        return { ok: false, message: messageOf(error) };
      }
    },
  );
}

function isRequestName(name: unknown): name is RequestName {
  return typeof name === 'string' && Object.hasOwn(REQUEST_SCHEMAS, name);
}
