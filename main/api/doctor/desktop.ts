import type { Problem } from '../../model/board';
import { finding, type Finding } from '../../model/doctor';
import { messageOf } from '../../model/wording';
import type { Platform } from '../../platform';
import { callBus, isOnBus } from '../../terminals/dbus';
import { toolRunner } from '../../terminals/run-tool';
import { hasXEmbedTray } from './xembed-tray';

const SECOND_START = 'Meanwhile, starting Panelight again opens its list.';

export interface NotificationEvidence {
  /** The problems of the running app, which a new process would not find. */
  problems: Problem[];
  sendTest?: (() => Promise<unknown>) | undefined;
}

export async function checkTray(env: NodeJS.ProcessEnv, platform: Platform): Promise<Finding> {
  if (!platform.desktop.usesSessionBus) {
    const { location, howToShow } = platform.tray;
    return finding.ok(`The icon is ${location}.${howToShow ? ` Not there? ${howToShow}` : ''}`);
  }
  const run = toolRunner(env);
  const hasWatcher = await isOnBus(run, env, 'org.kde.StatusNotifierWatcher');
  if (hasWatcher) {
    return finding.ok('Your panel shows StatusNotifierItem icons.');
  }
  const hasXEmbed = env.WAYLAND_DISPLAY ? false : await hasXEmbedTray(run, env.DISPLAY);
  if (hasXEmbed) return finding.ok('Your panel has an XEmbed tray.');
  if (hasXEmbed === null || hasWatcher === null) {
    return finding.skipped(
      'The desktop could not be asked. That needs dbus-send, and on X11 xauth.',
    );
  }
  return finding.failed(
    'No panel shows tray icons.',
    env.XDG_CURRENT_DESKTOP?.includes('GNOME')
      ? `Install and enable GNOME's AppIndicator extension. ${SECOND_START}`
      : `Add a tray to your panel, or run one such as waybar or trayer. ${SECOND_START}`,
  );
}

export async function checkNotifications(
  env: NodeJS.ProcessEnv,
  platform: Platform,
  { problems, sendTest }: NotificationEvidence,
): Promise<Finding> {
  const fix = platform.notifications.howToEnable;
  if (sendTest) {
    return sendTest().then(
      () => finding.ok('A test notification was sent.'),
      (error: unknown) => finding.failed(`The test notification failed: ${messageOf(error)}`, fix),
    );
  }
  // An earlier failure may be over, so it counts only where the desktop cannot be asked now.
  const failure = problems.find(({ code }) => code === 'notifications-failed');
  const cannotTell = failure
    ? finding.warning(failure.message, `${fix} A test notification that shows clears this.`)
    : finding.skipped('Only a test notification can tell whether they show.');
  if (!platform.desktop.usesSessionBus) return cannotTell;

  const { outcome, stdout } = await callBus(toolRunner(env), env, [
    'org.freedesktop.Notifications',
    '/org/freedesktop/Notifications',
    'org.freedesktop.Notifications.GetServerInformation',
  ]);
  if (outcome === 'missing') return cannotTell;
  const daemon = /string "(.*)"/.exec(stdout)?.[1];
  return daemon === undefined
    ? finding.failed('No notification daemon answers.', fix)
    : finding.ok(`Shown by ${daemon}.`);
}
