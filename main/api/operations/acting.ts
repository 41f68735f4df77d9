// Answering, sending to and stopping a running agent.
import { answer, STALE } from '../../actions/answer/answer';
import { LiveAgent } from '../../actions/live-agent';
import type { ActionLocks } from '../../actions/locks';
import { deliver, DeliveryFailure, type Receipt } from '../../actions/send/deliver';
import { followUp } from '../../actions/send/follow-up';
import { cleanMessage } from '../../actions/send/message';
import {
  wrongRecipientWarning,
  numbersIn,
  type Recipient,
} from '../../actions/send/wrong-recipient';
import { chooseInput } from '../../actions/send/choose-input';
import { fillAction } from '../../actions/send/saved-action';
import { stop } from '../../actions/stop';
import type { SendResult } from '../../model/actions';
import type { Handlers } from '../../model/api';
import type { ACTING_OPERATIONS } from '../../model/api/operations';
import type { Agent, Board } from '../../model/board';
import { oneLine } from '../../model/text';
import { fullName, plural } from '../../model/wording';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { AgentList } from '../../monitor/state/agent-list';
import { defaultBranch } from '../../repos/branches';
import type { MergeRequestCache } from '../../repos/merge-request-cache';
import { GitTools } from '../../repos/git-tools';
import type { SettingsFile } from '../../store/settings-file';
import { issueOf } from '../../tmux/sessions';
import type { SavedState } from '../saved-state';
import { agentOn, recipientsOn } from './board';

interface Parts {
  board: () => Board;
  agents: AgentList;
  discovery: Pick<Discovery, 'readableAgents'>;
  locks: ActionLocks;
  saved: Pick<SavedState, 'applyInbox' | 'post'>;
  settingsFile: Pick<SettingsFile, 'settings'>;
  mergeRequests: MergeRequestCache;
  afterAction: () => void;
}

export function actingHandlers(parts: Parts): Handlers<typeof ACTING_OPERATIONS> {
  const { board, agents, discovery, locks, saved, settingsFile, mergeRequests } = parts;
  const receipts = new Map<string, Receipt>();
  const live = (id: string, isWanted?: () => boolean): LiveAgent =>
    new LiveAgent(agents.requirePane(id).agent, isWanted);
  const act = <Result>(id: string, action: () => Promise<Result>): Promise<Result> =>
    locks.take(id, action).finally(parts.afterAction);

  /** A warning if the message names another agent's branch, issue or pull request. */
  async function mixUpIn(id: string, message: string): Promise<string | null> {
    const others = recipientsOn(board(), discovery).filter((other) => other.id !== id);
    if (others.length === 0) return null;
    const [target, rest] = await Promise.all([
      workOf(agentOn(board(), id), live(id)),
      Promise.all(others.map((other) => workOf(other, live(other.id)))),
    ]);
    return wrongRecipientWarning(message, target, rest);
  }

  return {
    async answer(payload, isWanted) {
      const { id, question: expected } = payload;
      const given = 'answer' in payload ? payload.answer : { by: 'option' as const, ...payload };
      if (given.by !== 'option') throw new Error('Choose one of its options.');
      const { option, label } = given;
      const agent = live(id, isWanted);
      const { state, question } = agentOn(board(), id);
      if (expected !== null && expected !== question?.id) throw new Error(STALE);
      const { verdict, episode } = agents.requirePane(id).track;
      const request = verdict.question;
      if (state !== 'blocked' || question === null || request === null) {
        throw new Error(`That agent is ${state}, and shows no dialog. Nothing was sent.`);
      }
      // The pipeline may have read the next request since the board was made.
      if (episode?.request?.id !== question.id) throw new Error(STALE);
      const { options } = question;
      const chosen = options[option - 1]?.label;
      if (options.length === 0)
        throw new Error('Its options cannot be read. Answer it in the pane.');
      if (chosen === undefined)
        throw new Error(`The dialog has ${plural(options.length, 'option')}.`);
      if (label !== undefined && label !== chosen) throw new Error(STALE);
      await act(id, () => {
        // Another process may have answered it since the board was read, and it may be asked again.
        saved.applyInbox();
        if (agents.answeredFor(id).includes(question.id)) throw new Error(STALE);
        const note = (): void => saved.post({ type: 'answered', agent: id, question: question.id });
        return answer(agent, request, option - 1, note);
      });
      return chosen;
    },

    send({ id, text, confirmed }, isWanted) {
      const [message, agent] = [cleanMessage(text), live(id, isWanted)];
      return act(id, async (): Promise<SendResult> => {
        const warning = confirmed ? null : await mixUpIn(id, message);
        if (warning !== null) return { status: 'confirm', message: oneLine(warning) };
        try {
          const receipt = await deliver(agent, await chooseInput(agent), message);
          receipts.set(id, receipt);
          return { status: 'sent', queued: receipt.queued };
        } catch (error) {
          if (!(error instanceof DeliveryFailure)) throw error;
          return { status: 'failed', message: error.message, lines: agent.lastLines() };
        }
      });
    },

    sendWhenIdle() {
      throw new Error('A message cannot be held.');
    },

    sendHeld: () => undefined,

    takeBack: () => [],

    followUp({ id }) {
      const receipt = receipts.get(id);
      if (receipt === undefined) throw new Error('Nothing has been sent to that agent.');
      receipts.delete(id);
      return followUp(live(id), receipt);
    },

    async savedActions({ id, askForge }) {
      const { project, branch } = agentOn(board(), id);
      const { actions } = settingsFile.settings;
      const folder = project ?? '/';
      const tools = GitTools.for(live(id).tmux.host, folder, actions.wslTools);
      const place = branch === null ? null : { tools, folder, branch };
      if (place && askForge && mergeRequests.isDue(place)) await mergeRequests.refresh(place);
      const known = {
        branch,
        defaultBranch: await defaultBranch(tools, folder),
        mergeRequest: place && mergeRequests.known(place),
      };
      return actions.saved.map((one) => fillAction(one, known));
    },

    async stop({ id }, isWanted) {
      const agent = live(id, isWanted);
      await act(id, () => stop(agent));
    },
  };
}

async function workOf(agent: Agent, { tmux, pane }: LiveAgent): Promise<Recipient> {
  const { branch } = agent;
  const issue = await issueOf(tmux, pane.id).catch(() => null);
  const session = agent.tmux?.session ?? '';
  const numbers = [
    ...[issue, agent.mergeRequest?.number].flatMap((number) => number ?? []),
    ...numbersIn(branch),
    // tmux numbers the sessions that have no name.
    ...(/\D/.test(session) ? numbersIn(session) : []),
  ];
  return { name: fullName(agent), branch, numbers };
}
