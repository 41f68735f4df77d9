import { finding, type Finding } from '../../model/setup';
import { messageOf } from '../../model/wording';
import { callBus, isOnBus } from '../../terminals/bus';
import { toolRunner } from '../../terminals/tool';
import type { Circumstances } from '.';
import { hasXEmbedTray } from './xembed';

const SECOND_START = 'Meanwhile, starting Panelight again opens its list.';
const ALLOW: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Allow them in System Settings → Notifications, and check that no Focus is on.',
  win32: 'Allow them in Settings → System → Notifications, and turn off Do not disturb.',
};
const START_DAEMON = 'Install libnotify, and start a notification daemon such as dunst or mako.';

export async function checkTray(
  env: NodeJS.ProcessEnv,
  platform: NodeJS.Platform,
): Promise<Finding> {
  if (platform === 'darwin') return finding.ok('The icon is in the menu bar.');
  if (platform === 'win32')
    return finding.ok('The icon is beside the clock, or under the ^ there.');
  const run = toolRunner(env);
  const watcher = await isOnBus(run, env, 'org.kde.StatusNotifierWatcher');
  if (watcher) {
    return finding.ok('Your panel shows StatusNotifierItem icons.');
  }
  const embedding = env.WAYLAND_DISPLAY ? false : await hasXEmbedTray(run, env.DISPLAY);
  if (embedding) return finding.ok('Your panel has an XEmbed tray.');
  if (embedding === null || watcher === null) {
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
  { platform, problems, sendTest }: Circumstances,
): Promise<Finding> {
  const fix = ALLOW[platform] ?? START_DAEMON;
  if (sendTest) {
    return sendTest().then(
      () => finding.ok('A test notification was sent.'),
      (error: unknown) => finding.failed(`The test notification failed: ${messageOf(error)}`, fix),
    );
  }
  const failure = problems.find(({ code }) => code === 'notifications-failed');
  if (failure) return finding.failed(failure.message, fix);
  const untold = finding.skipped('Only a test notification can tell whether they show.');
  if (platform in ALLOW) return untold;

  const { outcome, stdout } = await callBus(toolRunner(env), env, [
    'org.freedesktop.Notifications',
    '/org/freedesktop/Notifications',
    'org.freedesktop.Notifications.GetServerInformation',
  ]);
  if (outcome === 'missing') return untold;
  const daemon = /string "(.*)"/.exec(stdout)?.[1];
  return daemon === undefined
    ? finding.failed('No notification daemon answers.', fix)
    : finding.ok(`Shown by ${daemon}.`);
}
