// Answering and stopping a running agent.
import { answer } from '../../actions/answer/answer';
import { resolve, STALE } from '../../actions/answer/resolve';
import { LiveAgent } from '../../actions/live-agent';
import { isAtWork, obstacle } from '../../actions/send/deliver';
import { fillAction } from '../../actions/send/saved-action';
import { stop } from '../../actions/stop';
import type { Handlers } from '../../model/api';
import type { ACTING_OPERATIONS } from '../../model/api/operations';
import type { Edit } from '../../model/edit';
import { denialWarning } from '../../model/question';
import { messageOf } from '../../model/wording';
import { aboutOf } from '../../monitor/state/episode';
import { defaultBranch } from '../../repos/branches';
import type { MergeRequestCache } from '../../repos/merge-request-cache';
import { GitTools } from '../../repos/git-tools';
import type { SettingsFile } from '../../store/settings-file';
import { keepUnsent } from '../../store/unsent';
import type { SavedState } from '../saved-state';
import { agentOn } from './board';
import { sendingHandlers, type SendingParts } from './sending';

interface Parts extends SendingParts {
  saved: Pick<SavedState, 'applyInbox' | 'post'>;
  settingsFile: Pick<SettingsFile, 'settings'>;
  mergeRequests: MergeRequestCache;
  submit: (edit: Edit) => void;
}

const PROMPT_MS = 5000;

export function actingHandlers(parts: Parts): Handlers<typeof ACTING_OPERATIONS> {
  const { board, agents, locks, saved, settingsFile, mergeRequests, submit } = parts;
  const sending = sendingHandlers(parts);
  const live = (id: string, isWanted?: () => boolean): LiveAgent =>
    new LiveAgent(agents.requirePane(id).agent, isWanted);
  const act = <Result>(id: string, action: () => Promise<Result>): Promise<Result> =>
    locks.take(id, action).finally(parts.afterAction);

  /** For a dialog with no field for it. The denial ends the turn, and this starts the next. */
  async function sendReason(id: string, reason: string, isWanted: () => boolean): Promise<void> {
    // At the start of a message these would make it a command.
    const text = /^\s*[/!]/.test(reason) ? `Reason: ${reason}` : reason;
    try {
      const agent = live(id, isWanted);
      await agent.watch(PROMPT_MS, (look) => obstacle(agent, look) === null && !isAtWork(look));
      // That takes in the denial, since the agent's status may not have been read again.
      saved.applyInbox();
      const result = await sending.send({ id, text, confirmed: true }, isWanted);
      if (result.status !== 'sent') throw new Error(result.message);
    } catch (cause) {
      const why = `${messageOf(cause)}\n${keepUnsent(parts.home, reason)}`;
      throw new Error(`It was denied, but the reason did not reach it. ${why}`, { cause });
    }
  }

  return {
    ...sending,

    async answer({ id, question: expected, answer: given, confirmed = false }, isWanted) {
      const row = agents.running.get(id);
      if (row === undefined) throw new Error('That agent is no longer running.');
      const { state, question } = agentOn(board(), id);
      if (expected !== null && expected !== question?.id) throw new Error(STALE);
      const { verdict, episode } = row.track;
      const request = verdict.question;
      if (state === 'blocked' && request === null) {
        throw new Error('Its request cannot be read. Jump to it, and answer there.');
      }
      if (state !== 'blocked' || question === null || request === null) {
        throw new Error(`That agent is ${state}, and shows no dialog. Nothing was sent.`);
      }
      // The pipeline may have read the next request since the board was made.
      if (episode?.request?.id !== question.id) throw new Error(STALE);
      const choice = resolve(question, given, confirmed);
      // By the latest count, which the board may not have yet.
      const deniesOthers = request.native?.deniesOthers;
      const warning = confirmed ? null : denialWarning({ ...question, deniesOthers }, given);
      if (warning !== null) {
        throw new Error(`${warning} Nothing was sent. Deny it again and confirm, or add --yes.`);
      }
      const seen = { agent: id, about: aboutOf(episode), at: Date.now() };
      const reason = await act(id, () => {
        // Another process may have answered it since the board was read, and it may be asked again.
        saved.applyInbox();
        if (agents.answeredFor(id).includes(question.id)) throw new Error(STALE);
        const onAnswered = (): void => {
          saved.post({ type: 'answered', agent: id, question: question.id });
          // Outside tmux nothing else tells that the person has looked.
          if (row.agent.place !== 'tmux') submit({ type: 'dismiss', ...seen });
        };
        return answer({ row, question, request, choice, isWanted, onAnswered });
      });
      if (reason !== null) await sendReason(id, reason, isWanted);
      return choice.label;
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
      // Its server may end with it, which must not look like a crash to resume from.
      saved.post({ type: 'leave-closed', agent: id });
    },
  };
}
