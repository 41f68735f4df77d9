import { promisify } from 'node:util';
import { messageOf } from '../model/wording';
import { currentPlatform } from '../platform';
import type { Alert } from './compose';
import type { Sender } from './banners';

/** Escapes a notification's body, which notification servers on Linux read as markup. */
export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The library's own message holds the whole command line, and with it the alert's text. */
function explained(cause: unknown): Error {
  const isMissing = messageOf(cause).startsWith('notify-send must be installed');
  const message = isMissing ? 'notify-send is not installed' : 'the desktop did not take it';
  return new Error(message, { cause });
}

/** Sends notifications through node-notifier, without Electron. They cannot be clicked or withdrawn. */
export function fallbackSender(iconOf: (alert: Alert) => string): Sender {
  return async (alert) => {
    // The default export of node-notifier is avoided, because it falls back to Growl over TCP.
    const { NotificationCenter, NotifySend } = await import('node-notifier');
    const { title, body, silent } = alert;
    if (currentPlatform.notifications.fallback === 'notification-center') {
      const center = new NotificationCenter({ withFallback: false });
      const notify = promisify(center.notify.bind(center));
      await notify({ title, message: body, sound: !silent, timeout: false }).catch(
        (failure: unknown) => {
          throw explained(failure);
        },
      );
    } else {
      const sender = new NotifySend({ withFallback: false });
      await promisify(sender.notify.bind(sender))({
        title,
        // notify-send reads backslashes in a body as escapes.
        message: escapeMarkup(body).replaceAll('\\', '\\\\'),
        icon: iconOf(alert),
        'app-name': 'Panelight',
        hint: `boolean:suppress-sound:${silent}`,
      }).catch((failure: unknown) => {
        // A string is only a warning: the notification was shown, and a retry would show it twice.
        if (typeof failure !== 'string') throw explained(failure);
      });
    }
    return () => undefined;
  };
}
