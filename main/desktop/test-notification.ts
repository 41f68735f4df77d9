import { testAlert } from '../api/doctor/test-alert';
import type { HandlerContext } from './handlers/context';
import { notificationSender } from './notifications';

/** Goes the way that real alerts go. */
export async function sendTestNotification(context: HandlerContext): Promise<void> {
  const alert = testAlert(context.service().settings.sound);
  await notificationSender(context)(alert, () => void context.showPopover());
}
