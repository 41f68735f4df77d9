import { Notification } from 'electron';
import { quickAnswers, type QuickAnswer } from '../actions/answer/quick-answers';
import { isRoutine, type Alert } from '../alerts/compose';
import type { Sender } from '../alerts/banners';
import { escapeMarkup, fallbackSender } from '../alerts/fallback-sender';
import { alertIcon } from '../api/resources';
import { currentPlatform } from '../platform';

interface Button {
  text: string;
  press(): void;
}

/** What the system made of a native notification. */
export type NativeOutcome = 'shown' | 'assumed' | Error;

// Not every system confirms that a notification is up.
const ASSUME_SHOWN_MS = 2000;

const fallback = fallbackSender(alertIcon);

/**
 * Electron has macOS ask at the first use of `Notification`, and does not wait for the answer. Left
 * until then, the question would take the place of the first alert, perhaps with nobody there.
 */
export function askToNotify(): void {
  if (currentPlatform.notifications.asksPermission) Notification.isSupported();
}

/** `onAnswer` runs when one of a notification's buttons is pressed. */
export function notificationSender(
  onAnswer: (request: QuickAnswer['request']) => void,
  onOutcome: (outcome: NativeOutcome) => void,
): Sender {
  return (alert, onClick) => {
    const answers = currentPlatform.notifications.hasButtons ? quickAnswers(alert) : [];
    const buttons = answers.map(({ button, request }) => ({
      text: button,
      press: () => onAnswer(request),
    }));
    return sendNative(alert, buttons, onClick).then(
      ({ withdraw, outcome }) => {
        onOutcome(outcome);
        return withdraw;
      },
      (error: Error) => {
        onOutcome(error);
        return fallback(alert, onClick);
      },
    );
  };
}

function sendNative(
  alert: Alert,
  buttons: Button[],
  onClick: () => void,
): Promise<{ withdraw: () => void; outcome: NativeOutcome }> {
  return new Promise((resolve, reject) => {
    if (!Notification.isSupported()) throw new Error('Electron has no notifications here');
    const notification = new Notification({
      title: alert.title,
      body: currentPlatform.notifications.takesMarkup ? escapeMarkup(alert.body) : alert.body,
      icon: alertIcon(alert),
      silent: alert.silent,
      urgency: isRoutine(alert) ? 'low' : 'normal',
      actions: buttons.map(({ text }) => ({ type: 'button', text })),
    });
    // This also keeps the object alive, without which its click would be lost.
    const shown = (outcome: NativeOutcome): void =>
      resolve({ withdraw: () => notification.close(), outcome });
    notification.on('click', onClick).on('show', () => shown('shown'));
    notification.on('action', ({ actionIndex }) => buttons[actionIndex]?.press());
    notification.on('failed', (_event, message) => reject(new Error(message)));
    setTimeout(() => shown('assumed'), ASSUME_SHOWN_MS);
    notification.show();
  });
}
