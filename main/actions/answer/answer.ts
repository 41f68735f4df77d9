// Gives an answer to an agent: through its own channel where it has one, and otherwise by keys.
import { setTimeout as delay } from 'node:timers/promises';
import { recordsReaderOf } from '../../agents/records';
import type { Question } from '../../model/board';
import type { Request } from '../../model/verdict';
import { isInPane, type Running } from '../../monitor/state/agent-list';
import { LiveAgent } from '../live-agent';
import { answerByKeys, lookAt } from './by-keys';
import { forChannel, type Choice } from './resolve';

/** In the first moments of a dialog, a key can still go to the input box under it. */
const TAKES_KEYS_AFTER_MS = 700;

export interface Answering {
  row: Running;
  question: Question;
  request: Request;
  choice: Choice;
  isWanted: () => boolean;
  /** Called once the answer has gone out, whether or not the request is seen to close. */
  onAnswered: () => void;
}

/** Returns the reason for a denial if the dialog had no place for it, so that it is still to send. */
export async function answer(answering: Answering): Promise<string | null> {
  const { row, request, choice, isWanted, onAnswered } = answering;
  const agent = isInPane(row) && !request.isOffScreen ? new LiveAgent(row.agent, isWanted) : null;
  if (await answerByChannel(answering, agent)) {
    onAnswered();
    return null;
  }
  if (agent !== null) {
    const age = Math.abs(Date.now() - openedBy(row));
    if (age < TAKES_KEYS_AFTER_MS) await delay(TAKES_KEYS_AFTER_MS - age);
    return answerByKeys(agent, request, choice, onAnswered);
  }
  const why = isInPane(row) ? 'Its pane does not show the dialog' : 'It runs outside tmux';
  throw new Error(`${why}, and no channel can carry this answer. Jump to it, and answer there.`);
}

/** No status tells of a start-up dialog, and tmux gives the time of output in whole seconds. */
function openedBy({ records, track, agent }: Running): number {
  const drawnBy = Math.min(track.noticedAt, agent.reading.lastOutputAt + 1000);
  return Math.max(records.status?.askedAt ?? 0, drawnBy);
}

async function answerByChannel(answering: Answering, agent: LiveAgent | null): Promise<boolean> {
  const { row, question, request, choice, isWanted } = answering;
  const { native: conversation, status } = row.records;
  const given = forChannel(question, choice, agent !== null);
  if (!request.native?.hasChannel || conversation === null || given === null) return false;
  // A conversation that was matched by its title and folder may be another agent's.
  if (!status?.sure) {
    if (request.isOffScreen) return false;
    if (agent !== null) await lookAt(agent, request);
  }
  const reader = await recordsReaderOf(row.agent.kind.id);
  if (!isWanted()) throw new Error('The command that asked for this has ended.');
  return (await reader?.answer?.(row.agent.host, conversation, request.native, given)) ?? false;
}
