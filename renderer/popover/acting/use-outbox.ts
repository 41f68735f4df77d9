import { useRef, useState } from 'preact/hooks';
import type { FollowUp, SendResult } from '../../../main/model/actions';

export type Progress =
  | { status: 'sending' }
  | Exclude<SendResult, { status: 'sent' }>
  | { status: 'sent'; queued: boolean; followUp: FollowUp | null };

export interface Draft {
  text: string;
  progress: Progress | null;
}

export interface Outbox {
  draftOf: (id: string) => Draft;
  /** Some text has not been sent. */
  holdsText: boolean;
  write: (id: string, text: string) => void;
  send: (id: string, confirmed: boolean) => Promise<void>;
}

/** The message to each agent, from typing to follow-up. Its text goes only once it was sent. */
export function useOutbox(): Outbox {
  // A ref, so that the second of two quick clicks sees the first before any redraw.
  const drafts = useRef(new Map<string, Draft>()).current;
  const [, redraw] = useState({});
  const draftOf = (id: string): Draft => drafts.get(id) ?? { text: '', progress: null };
  function put(id: string, text: string, progress: Progress | null): void {
    drafts.set(id, { text, progress });
    redraw({});
  }

  async function send(id: string, confirmed: boolean): Promise<void> {
    const { text, progress } = draftOf(id);
    if (progress?.status === 'sending' || text.trim() === '') return;
    put(id, text, { status: 'sending' });
    const outcome = await window.panelight.request('send', { id, text, confirmed });
    if (!outcome.ok)
      return put(id, text, { status: 'failed', message: outcome.message, lines: [] });
    if (outcome.value.status !== 'sent') return put(id, text, outcome.value);

    const sent = { ...outcome.value, followUp: null };
    put(id, '', sent);
    const followUp = await window.panelight.request('followUp', { id });
    const now = draftOf(id);
    if (followUp.ok && now.progress === sent) {
      put(id, now.text, { ...sent, followUp: followUp.value });
    }
  }

  const holdsText = [...drafts.values()].some(({ text }) => text.trim() !== '');
  // A confirmation was about the text as it stood, so an edit withdraws it.
  return { draftOf, holdsText, send, write: (id, text) => put(id, text, null) };
}
