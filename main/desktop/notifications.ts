import { Notification } from 'electron';
import type { Alert } from '../alerts/alert';
import type { Sender } from '../alerts/banners';
import { escapeMarkup, fallbackSender } from '../alerts/fallback-sender';
import { alertIcon } from '../service/resources';
import type { HandlerContext } from './handlers/context';

// Not every system confirms that a notification is up.
const ASSUME_SHOWN_MS = 2000;

const fallback = fallbackSender(alertIcon);

export function notificationSender(context: HandlerContext): Sender {
  void context;
  return (alert, onClick) => sendNative(alert, onClick).catch(() => fallback(alert, onClick));
}

function sendNative(alert: Alert, onClick: () => void): Promise<() => void> {
  return new Promise((resolve, reject) => {
    if (!Notification.isSupported()) throw new Error('Electron has no notifications here');
    const notification = new Notification({
      title: alert.title,
      body: process.platform === 'linux' ? escapeMarkup(alert.body) : alert.body,
      icon: alertIcon(alert),
      silent: alert.silent,
      urgency: alert.type === 'finished' ? 'low' : 'normal',
    });
    // This also keeps the object alive, without which its click would be lost.
    const shown = (): void => resolve(() => notification.close());
    notification.on('click', onClick).on('show', shown);
    notification.on('failed', (_event, message) => reject(new Error(message)));
    setTimeout(shown, ASSUME_SHOWN_MS);
    notification.show();
  });
}
