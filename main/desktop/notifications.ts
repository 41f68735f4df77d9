import { Notification } from 'electron';
import { quickAnswers } from '../actions/answer/quick-answers';
import type { Alert } from '../alerts/alert';
import type { Sender } from '../alerts/banners';
import { escapeMarkup, fallbackSender } from '../alerts/fallback-sender';
import { Actions } from '../api/actions';
import { alertIcon } from '../api/resources';
import type { HandlerContext } from './handlers/context';

interface Button {
  text: string;
  press(): void;
}

// Not every system confirms that a notification is up.
const ASSUME_SHOWN_MS = 2000;

const fallback = fallbackSender(alertIcon);

export function notificationSender(context: HandlerContext): Sender {
  return (alert, onClick) =>
    sendNative(alert, buttonsOf(alert, context), onClick).catch(() => fallback(alert, onClick));
}

/** Electron has buttons on macOS and Windows only. */
function buttonsOf(alert: Alert, context: HandlerContext): Button[] {
  if (process.platform === 'linux') return [];
  return quickAnswers(alert).map(({ button, request: { id, ...choice } }) => ({
    text: button,
    press: () =>
      context.showingFailure(async () => {
        const service = context.service();
        await new Actions(service.station).answer(id, choice);
        service.refreshPanes();
      }),
  }));
}

function sendNative(alert: Alert, buttons: Button[], onClick: () => void): Promise<() => void> {
  return new Promise((resolve, reject) => {
    if (!Notification.isSupported()) throw new Error('Electron has no notifications here');
    const notification = new Notification({
      title: alert.title,
      body: process.platform === 'linux' ? escapeMarkup(alert.body) : alert.body,
      icon: alertIcon(alert),
      silent: alert.silent,
      urgency: alert.type === 'finished' ? 'low' : 'normal',
      actions: buttons.map(({ text }) => ({ type: 'button', text })),
    });
    // This also keeps the object alive, without which its click would be lost.
    const shown = (): void => resolve(() => notification.close());
    notification.on('click', onClick).on('show', shown);
    notification.on('action', ({ actionIndex }) => buttons[actionIndex]?.press());
    notification.on('failed', (_event, message) => reject(new Error(message)));
    setTimeout(shown, ASSUME_SHOWN_MS);
    notification.show();
  });
}
