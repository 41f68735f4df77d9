// The steps that run beside the service: in the app, or in the command where there is no display.
import { poll } from '../../../actions/poll';
import type { Call } from '../../../model/api';
import type { Board } from '../../../model/board';
import { finding, type Finding } from '../../../model/doctor';
import { REPORT_IT, type Progress, type StepId } from '../../../model/self-test';
import { messageOf } from '../../../model/wording';
import { frontClient, type Desktop, type Front } from '../../../monitor/state/in-view';
import type { Terminals } from '../../../terminals';
import type { Client } from '../../../tmux/listing';
import type { Core } from '../../core';
import type { Plan } from './channel';
import { StandIn } from './stand-in';

/** What only the app can tell. */
export interface Surfaces {
  checkIcon(): Promise<Finding>;
  /** What became of the notification, once that is known. */
  notification(): Promise<Finding | null>;
  /** The jump that a click on the notification started. */
  click(): { jump: Promise<void> } | null;
  howToEnableNotifications: string;
}

export interface Subject {
  service: { board: Board; call: Call };
  core: Pick<Core, 'monitor' | 'desktop'>;
  /** Null where there is no display. */
  surfaces: Surfaces | null;
}

export const LIMITS = { stepMs: 20_000, clickMs: 60_000 };
export const NO_DISPLAY = finding.skipped('It needs a display, and there is none.');
const NO_PERSON = finding.skipped('It needs a person at the terminal, and there is none.');
const SET_COMMAND = 'You can also set a command to raise your terminal in the preferences.';

export async function runSteps(
  subject: Subject,
  plan: Plan,
  tell: (progress: Progress) => void,
  limits = LIMITS,
): Promise<void> {
  const run = new Run(subject, plan, tell, limits);
  const step = async (id: StepId, check: () => Promise<Finding>): Promise<boolean> => {
    const found = await check().catch((error: unknown) =>
      finding.failed(messageOf(error), REPORT_IT),
    );
    tell({ id, ...found });
    return found.status !== 'failed';
  };
  await step('terminal', () => run.terminal());
  if (!(await step('detection', () => run.detection()))) return;
  await step('icon', async () => subject.surfaces?.checkIcon() ?? NO_DISPLAY);
  const wasSent = await step('notification', () => run.notification());
  await step('click', () => run.click(wasSent));
  await step('jump', () => run.jump());
  await step('raise', () => run.raise());
}

class Run {
  /** The terminal window that was opened, and whether another could be put in front of it. */
  private window: { client: Client; terminals: Terminals; wasBehind: boolean } | null = null;
  private jumpFailure: string | null = null;

  constructor(
    private readonly subject: Subject,
    private readonly plan: Plan,
    private readonly tell: (progress: Progress) => void,
    private readonly limits: typeof LIMITS,
  ) {}

  private get desktop(): Desktop {
    return this.subject.core.desktop;
  }

  private get standIn(): StandIn {
    const { core, service } = this.subject;
    const [tmux] = core.monitor.discovery.answering;
    if (!tmux) throw new Error(`The private tmux server was not found. ${this.problems()}`.trim());
    return new StandIn(tmux, () => service.board, this.limits.stepMs);
  }

  /** Opens a window on another session and goes back, so that the jump has both to undo. */
  async terminal(): Promise<Finding> {
    const terminals = this.subject.surfaces && (await this.desktop.terminals());
    if (!terminals) return NO_DISPLAY;
    // A system may ask for permission to control a terminal.
    if (!this.plan.isAttended) return NO_PERSON;
    const fix = async (): Promise<string> =>
      (await terminals.check()).fix ?? 'Check that your terminal opens, and can run tmux.';
    const client = await this.standIn.attachInWindow(terminals).catch(messageOf);
    if (typeof client === 'string') return finding.failed(client, await fix());
    if (!client) return finding.failed('No terminal window attached to tmux.', await fix());

    this.window = { client, terminals, wasBehind: false };
    await poll(async () => (await this.front(client)) !== 'none', this.limits.stepMs / 4);
    await this.goBack();
    return finding.ok('A new terminal window is attached to another session.');
  }

  /** Done again before the click, since a window that is slow to open takes the focus back. */
  private async goBack(): Promise<void> {
    const { window } = this;
    const own = this.plan.ownWindow;
    if (!window) return;
    if (own !== null) await window.terminals.raiseRemembered(own).catch(() => undefined);
    const isBehind = async (): Promise<boolean> =>
      (await this.front(window.client)) !== window.client;
    window.wasBehind = (await poll(isBehind, own === null ? 0 : this.limits.stepMs / 4)) ?? false;
  }

  async detection(): Promise<Finding> {
    const { standIn } = this;
    for (const state of ['new', 'working', 'blocked'] as const) {
      if (state !== 'new') await standIn.playNext();
      if (await standIn.reaches(state)) continue;
      const seen = standIn.row ? `shown as ${standIn.row.state}` : 'not listed';
      return finding.failed(
        `The stand-in agent is ${state}, but is ${seen}. ${this.problems()}`.trim(),
        `Run "panelight doctor". ${REPORT_IT}`,
      );
    }
    return (await poll(() => standIn.row?.question?.complete, this.limits.stepMs))
      ? finding.ok('The stand-in agent was new, then working, then blocked. Its request was read.')
      : finding.failed('The stand-in agent is blocked, but its request was not read.', REPORT_IT);
  }

  async notification(): Promise<Finding> {
    const { surfaces } = this.subject;
    if (!surfaces) return NO_DISPLAY;
    const outcome = await poll(() => surfaces.notification(), this.limits.stepMs);
    return outcome ?? finding.failed('Panelight sent no notification.', REPORT_IT);
  }

  async click(wasSent: boolean): Promise<Finding> {
    const { surfaces } = this.subject;
    if (!surfaces) return NO_DISPLAY;
    if (!this.plan.isAttended) return NO_PERSON;
    if (!wasSent) return finding.skipped('There is no notification to click.');
    if (!surfaces.click()) await this.goBack();
    const seconds = this.limits.clickMs / 1000;
    this.tell({ ask: `Click the notification itself, not a button on it, within ${seconds} s.` });
    const { standIn } = this;
    const wasAnswered = (): boolean => standIn.row?.state !== 'blocked';
    await poll(() => surfaces.click() ?? wasAnswered(), this.limits.clickMs);
    if (surfaces.click()) return finding.ok('The click reached Panelight.');
    return wasAnswered()
      ? finding.failed(
          'The request ended before the notification was clicked.',
          'Run the self-test again, and click the text of the notification.',
        )
      : finding.failed(
          `No click reached Panelight in ${seconds} s.`,
          `If you saw no notification: ${surfaces.howToEnableNotifications} If you clicked it, quit any other Panelight and try again.`,
        );
  }

  /** After a click it checks the app's own jump. With none, it calls the same operation. */
  async jump(): Promise<Finding> {
    const { standIn, window } = this;
    const { surfaces, service } = this.subject;
    const clicked = surfaces?.click()?.jump;
    // With no terminal to switch, the click's jump has tried to open one.
    if (!window) await clicked?.catch(() => undefined);
    const client = window?.client ?? (await standIn.attachUnseen());
    const id = standIn.row?.id;
    if (!client || !id) throw new Error('The stand-in agent or its tmux client has gone.');
    const jump = window
      ? (clicked ?? service.call('jump', { id }))
      : service.call('jump', { id, client: client.name });
    this.jumpFailure = await jump.then(() => null, messageOf);
    return (await standIn.isShownBy(client))
      ? finding.ok("The tmux client was switched to the agent's pane.")
      : finding.failed(this.jumpFailure ?? "tmux does not show the agent's pane.", REPORT_IT);
  }

  async raise(): Promise<Finding> {
    if (!this.subject.surfaces) return NO_DISPLAY;
    if (!this.plan.isAttended) return NO_PERSON;
    if (!this.window) return finding.skipped('There is no terminal window to raise.');
    const { client, terminals, wasBehind } = this.window;
    const failed = async (message: string): Promise<Finding> =>
      finding.failed(message, (await terminals.check()).fix ?? `${REPORT_IT} ${SET_COMMAND}`);
    if (this.jumpFailure !== null) return failed(this.jumpFailure);
    const isNotBehind = async (): Promise<Front | false> => {
      const front = await this.front(client);
      return front !== 'none' && front;
    };
    const front = await poll(isNotBehind, this.limits.stepMs / 4);
    if (front === null) return failed('The terminal window did not come to the front.');
    if (front !== client) return finding.skipped('This desktop does not say what is in front.');
    return wasBehind
      ? finding.ok('The terminal window came to the front.')
      : finding.skipped('The terminal window was in front all along.');
  }

  private front(client: Client): Promise<Front> {
    return frontClient([client], this.desktop, this.standIn.host);
  }

  private problems(): string {
    return this.subject.service.board.problems.map(({ message }) => message).join(' ');
  }
}
