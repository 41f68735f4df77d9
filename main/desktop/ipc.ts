import { ipcMain, shell } from 'electron';
import { parseCall } from '../api/handlers';
import type { Call, Handlers, OPERATIONS, Outcome } from '../model/api';
import type { WINDOW_OPERATIONS } from '../model/api/window-operations';
import { REQUEST_CHANNEL } from '../model/ipc-channels';
import { messageOf } from '../model/wording';
import { PAGE_ORIGIN } from './pages';

/** The app's own operations, and those of the others that also move its windows. */
export type AppHandlers = Omit<Handlers<typeof WINDOW_OPERATIONS>, 'openLink'> &
  Partial<Handlers<typeof OPERATIONS>>;

/** Serves the table of operations to the pages. Sender, name and payload are all checked here. */
export function servePageCalls(handlers: AppHandlers, call: Call): void {
  // The operation's schema lets only http and https through.
  const own: AppHandlers = { ...handlers, openLink: ({ url }) => shell.openExternal(url) };
  ipcMain.handle(
    REQUEST_CHANNEL,
    async ({ senderFrame }, ...request: [unknown, unknown]): Promise<Outcome<unknown>> => {
      try {
        if (!senderFrame?.url.startsWith(PAGE_ORIGIN)) throw new Error('Unknown sender.');
        const [name, payload] = parseCall(...request);
        const handler = own[name];
        return {
          ok: true,
          value: await (handler ? handler(payload as never, () => true) : call(name, payload)),
        };
      } catch (error) {
        return { ok: false, message: messageOf(error) };
      }
    },
  );
}
