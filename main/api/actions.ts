import { answer, STALE } from '../actions/answer/answer';
import { LiveAgent } from '../actions/live-agent';
import type { Relaunch } from '../actions/relaunch/plan';
import { planRestart } from '../actions/restart';
import { deliver, DeliveryFailure, type Receipt } from '../actions/send/deliver';
import { followUp } from '../actions/send/follow-up';
import { cleanMessage } from '../actions/send/message';
import { mixUp, numbersIn, type Work } from '../actions/send/mix-up';
import { typistFor } from '../actions/send/opencode-typist';
import { fillAction } from '../actions/send/saved';
import { stop } from '../actions/stop';
import { ActionLocks } from '../actions/locks';
import type { FilledAction, FollowUp, SendResult } from '../model/actions';
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, plural } from '../model/wording';
import { defaultBranch } from '../repos/branches';
import { Tools } from '../repos/tools';
import { refuseInDemo } from '../store/home';
import { issueOf } from '../tmux/sessions';
import type { Station } from './station';

export interface Choice {
  /** From 1. */
  option: number;
  /** What the person saw. Left out, the dialog on the board is meant. */
  question?: string | undefined;
  label?: string;
}

/** What a person can do to a running agent, the same from every surface. */
export class Actions {
  private readonly turns: ActionLocks;
  private readonly receipts = new Map<string, Receipt>();

  constructor(private readonly station: Station) {
    this.turns = new ActionLocks(station.home.turns);
  }

  /** Resolves to the label of the option. */
  async answer(id: string, { option, question: expected, label }: Choice): Promise<string> {
    const live = this.live(id);
    const { state, question } = this.agent(id);
    if (expected !== undefined && expected !== question?.id) throw new Error(STALE);
    const request = this.station.monitor.requireRow(id).track.verdict.question;
    if (state !== 'blocked' || question === null || request === null) {
      throw new Error(`That agent is ${state}, and shows no dialog. Nothing was sent.`);
    }
    const { options } = question;
    const chosen = options[option - 1]?.label;
    if (options.length === 0) throw new Error('Its options cannot be read. Answer it in the pane.');
    if (chosen === undefined)
      throw new Error(`The dialog has ${plural(options.length, 'option')}.`);
    if (label !== undefined && label !== chosen) throw new Error(STALE);
    const { inbox, monitor } = this.station;
    await this.turns.take(id, () => {
      // Another process may have answered it since the board was read, and it may be asked again.
      for (const edit of inbox.take()) monitor.apply(edit);
      if (monitor.roster.answeredFor(id).includes(question.id)) throw new Error(STALE);
      const note = (): void => inbox.post({ type: 'answered', agent: id, question: question.id });
      return answer(live, request, option - 1, note);
    });
    return chosen;
  }

  async send(id: string, text: string, confirmed: boolean): Promise<SendResult> {
    const message = cleanMessage(text);
    const live = this.live(id);
    return this.turns.take(id, async (): Promise<SendResult> => {
      const doubt = confirmed ? null : await this.doubtAbout(id, message);
      if (doubt !== null) return { status: 'confirm', message: oneLine(doubt) };
      try {
        const receipt = await deliver(live, await typistFor(live), message);
        this.receipts.set(id, receipt);
        return { status: 'sent', queued: receipt.queued };
      } catch (error) {
        if (!(error instanceof DeliveryFailure)) throw error;
        return { status: 'failed', message: error.message, lines: live.lastLines() };
      }
    });
  }

  followUp(id: string): Promise<FollowUp> {
    const receipt = this.receipts.get(id);
    if (receipt === undefined) throw new Error('Nothing has been sent to that agent.');
    this.receipts.delete(id);
    return followUp(this.live(id), receipt);
  }

  /** With `askForge`, it waits for the merge request where none is known yet. */
  async savedActions(id: string, askForge = false): Promise<FilledAction[]> {
    const { project, branch } = this.agent(id);
    const { requests } = this.station.monitor.context;
    const { saved, wslTools } = this.station.settingsFile.settings.actions;
    const folder = project ?? '/';
    const tools = Tools.for(this.live(id).tmux.host, folder, wslTools);
    const place = branch === null ? null : { tools, folder, branch };
    if (place && askForge && requests.isDue(place)) await requests.refresh(place);
    const known = {
      branch,
      defaultBranch: await defaultBranch(tools, folder),
      mergeRequest: place && requests.known(place),
    };
    return saved.map((one) => fillAction(one, known));
  }

  async stop(id: string): Promise<void> {
    const live = this.live(id);
    await this.turns.take(id, () => stop(live));
  }

  /** What would bring the agent back. Nothing is stopped until that is run. */
  async restart(id: string): Promise<Relaunch> {
    const { home, monitor } = this.station;
    refuseInDemo(home, 'restart an agent');
    const { card } = monitor.requireRow(id);
    const { plan, run } = await planRestart(this.live(id), card, monitor.kinds);
    return { plan, run: () => this.turns.take(id, run) };
  }

  /** The agents that a message could go to. */
  recipients(): Agent[] {
    const rows = this.station.monitor.liveRows();
    const ids = rows.flatMap(({ sighting: { id, kind } }) => (kind.isShell ? [] : id));
    return this.station.board().agents.filter(({ id }) => ids.includes(id));
  }

  agent(id: string): Agent {
    const agent = this.station.board().agents.find((one) => one.id === id);
    if (agent === undefined) throw new Error('That agent has gone.');
    return agent;
  }

  private live(id: string): LiveAgent {
    return new LiveAgent(this.station.monitor.requireRow(id).sighting);
  }

  private async doubtAbout(id: string, message: string): Promise<string | null> {
    const others = this.recipients().filter((other) => other.id !== id);
    if (others.length === 0) return null;
    const workOf = async (agent: Agent): Promise<Work> => {
      const live = this.live(agent.id);
      const { branch } = agent;
      const issue = await issueOf(live.tmux, live.pane.id).catch(() => null);
      const session = agent.tmux?.session ?? '';
      const numbers = [
        ...[issue, agent.mergeRequest?.number].flatMap((number) => number ?? []),
        ...numbersIn(branch),
        // tmux numbers the sessions that have no name.
        ...(/\D/.test(session) ? numbersIn(session) : []),
      ];
      return { name: fullName(agent), branch, numbers };
    };
    const [target, rest] = await Promise.all([
      workOf(this.agent(id)),
      Promise.all(others.map(workOf)),
    ]);
    return mixUp(message, target, rest);
  }
}
