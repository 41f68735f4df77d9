import { shell } from 'electron';
import type { SETUP_REQUESTS } from '../../model/requests/setup';
import { logPath } from '../../store/log';
import type { Handlers } from '../ipc';
import { sendTestNotification } from '../test-notification';
import type { HandlerContext } from './context';

export function setupHandlers(
  context: HandlerContext,
): Pick<Handlers, keyof typeof SETUP_REQUESTS> {
  return {
    async runDoctor() {
      const { station, board } = context.service();
      const { examine } = await import('../../api/doctor');
      return examine(station, { platform: process.platform, problems: board.problems });
    },
    testNotification: () => sendTestNotification(context),
    revealLog: () => shell.showItemInFolder(logPath(context.service().station.home)),
  };
}
