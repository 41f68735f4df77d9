import { useRef, useState } from 'preact/hooks';
import type { FollowUp, SendResult } from '../../../main/model/actions';
import type { Draft } from '../../../main/model/drafts';
import type { DraftStore } from '../use-drafts';
import { useAnswers, type Answers } from './use-answers';

export type Progress =
  | { status: 'sending' }
  | { status: 'held' }
  | Exclude<SendResult, { status: 'sent' }>
  | { status: 'sent'; queued: boolean; followUp: FollowUp | null };

interface SendOptions {
  confirmed: boolean;
  /** Hold the message until the agent is at its prompt. */
  whenIdle?: boolean;
  onSent?: () => void;
}

export interface Outbox {
  answers: Answers;
  progressOf: (draft: Draft) => Progress | null;
  isSending: boolean;
  write: (draft: Draft) => void;
  /** `id` is the current id of the draft's agent, which changes when the agent is resumed. */
  send: (draft: Draft, id: string, options: SendOptions) => Promise<void>;
}

/** Tracks each message from typing to follow-up. A draft is cleared only after it was sent. */
export function useOutbox(drafts: DraftStore): Outbox {
  // A ref, so that the second of two quick clicks sees the first before any redraw.
  const progress = useRef(new Map<string, Progress | null>()).current;
  const [, redraw] = useState({});
  const answers = useAnswers();
  const progressOf = ({ key }: Draft): Progress | null => progress.get(key) ?? null;
  function report({ key }: Draft, news: Progress | null): void {
    progress.set(key, news);
    redraw({});
  }

  async function send(draft: Draft, id: string, options: SendOptions): Promise<void> {
    const { confirmed, whenIdle, onSent } = options;
    const { text } = draft;
    if (progressOf(draft)?.status === 'sending' || text.trim() === '') return;
    report(draft, { status: 'sending' });
    const outcome = await window.panelight.request(whenIdle ? 'sendWhenIdle' : 'send', {
      id,
      text,
      confirmed,
    });
    if (!outcome.ok)
      return report(draft, { status: 'failed', message: outcome.message, lines: [] });
    if (outcome.value.status === 'held') {
      drafts.put({ ...draft, text: '' });
      return report(draft, { status: 'held' });
    }
    if (outcome.value.status !== 'sent') return report(draft, outcome.value);

    const sent = { ...outcome.value, followUp: null };
    drafts.put({ ...draft, text: '' });
    report(draft, sent);
    onSent?.();
    const followUp = await window.panelight.request('followUp', { id });
    if (followUp.ok && progressOf(draft) === sent) {
      report(draft, { ...sent, followUp: followUp.value });
    }
  }

  function write(draft: Draft): void {
    drafts.put(draft);
    // A confirmation applies to the text as it was, so an edit cancels it.
    report(draft, null);
  }

  const isSending =
    answers.underWay.size > 0 || [...progress.values()].some((each) => each?.status === 'sending');
  return { answers, progressOf, isSending, send, write };
}
