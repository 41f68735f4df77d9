// The app's part in `doctor --self-test`: it runs the steps, and tells them what it has shown.
import { app } from 'electron';
import { poll } from '../actions/poll';
import { checkNotifications, checkTray } from '../api/doctor/desktop';
import { SelfTestChannel, type Plan } from '../api/doctor/self-test/channel';
import { LIMITS, runSteps, type Subject } from '../api/doctor/self-test/steps';
import { finding, type Finding } from '../model/doctor';
import { REPORT_IT } from '../model/self-test';
import { currentPlatform } from '../platform';
import type { Home } from '../store/home';
import { adviceIfHidden } from './hidden-icon';
import type { NativeOutcome } from './notifications';
import type { StatusIcon } from './tray';

const { howToEnable, asksPermission } = currentPlatform.notifications;

export class SelfTest {
  private outcome: NativeOutcome | null = null;
  private click: { jump: Promise<void> } | null = null;

  private constructor(
    private readonly channel: SelfTestChannel,
    private readonly plan: Plan,
  ) {}

  /** Null unless the app was started for one. */
  static requestedIn(home: Home): SelfTest | null {
    const channel = new SelfTestChannel(home);
    const plan = channel.requested();
    return plan && new SelfTest(channel, plan);
  }

  onNotification(outcome: NativeOutcome): void {
    this.outcome ??= outcome;
  }

  onClick(jump: Promise<void>): void {
    this.click = { jump };
  }

  async run(running: Omit<Subject, 'surfaces'>, icon: StatusIcon): Promise<void> {
    const surfaces = {
      checkIcon: () => checkIcon(icon, running.service),
      notification: () => this.notification(),
      click: () => this.click,
      howToEnableNotifications: howToEnable,
    };
    try {
      const message = `It started, on Electron ${process.versions.electron}.`;
      this.channel.send({ id: 'app', ...finding.ok(message) });
      await runSteps({ ...running, surfaces }, this.plan, (step) => this.channel.send(step));
      this.channel.finish();
    } finally {
      app.quit();
    }
  }

  private async notification(): Promise<Finding | null> {
    const { outcome } = this;
    if (outcome === null) return null;
    if (outcome === 'shown') return finding.ok('The system has taken it.');
    const daemon = await checkNotifications(process.env, currentPlatform, { problems: [] });
    if (daemon.status === 'failed') return daemon;
    const what = outcome === 'assumed' ? 'was not confirmed.' : `was refused: ${outcome.message}`;
    if (asksPermission && !this.plan.isAttended) {
      return finding.skipped(`It needs a person to allow notifications, and ${what}`);
    }
    const fix = asksPermission ? `${howToEnable} Then run the self-test again.` : howToEnable;
    // The click will tell whether it showed.
    return (outcome === 'assumed' ? finding.warning : finding.failed)(`It ${what}`, fix);
  }
}

async function checkIcon(icon: StatusIcon, service: Subject['service']): Promise<Finding> {
  const tray = await checkTray(process.env, currentPlatform);
  if (tray.status !== 'ok') return tray;
  if (!(await poll(() => icon.hasImageFor(service.board), LIMITS.stepMs))) {
    return finding.failed('The icon did not get the image for a blocked agent.', REPORT_IT);
  }
  const advice = await adviceIfHidden(icon);
  if (advice) return finding.failed('The system hides the icon.', advice);
  return finding.ok(`It has the image for a blocked agent. ${tray.message}`);
}
