import type { Edit } from '../model/edit';
import type { AgentFacts, Episode } from '../model/facts';
import type { NeedyState } from '../model/states';
import type { Verdict } from '../model/verdict';
import { shortHash } from './hash';

export function newEpisode(
  agent: string,
  state: NeedyState,
  subject: string | null,
  since: number,
): Episode {
  return {
    id: shortHash(agent, state, subject, since),
    state,
    since,
    subject,
    firstSubject: subject,
    seen: false,
    heldUnseen: false,
    snoozedUntil: null,
    resetsAt: null,
  };
}

/** What a dialog or an error is about, whatever its wrapping. An error's numbers may count down. */
export function subjectOf(verdict: Verdict): string | null {
  const text =
    verdict.state === 'blocked'
      ? verdict.question?.text.replace(/\s/g, '')
      : verdict.state === 'error' && verdict.reason?.replace(/[\s\d]/g, '');
  return text ? shortHash(text) : null;
}

/** Names an episode in a way that another process, reading the same screen, would agree with. */
export function aboutOf(episode: Episode | null): string {
  return episode === null ? '' : `${episode.state}:${episode.firstSubject ?? ''}`;
}

export function isSnoozed(episode: Episode | null, now: number): boolean {
  return (episode?.snoozedUntil ?? 0) > now;
}

export function withLook<Facts extends AgentFacts>(facts: Facts, looking: boolean): Facts {
  const { episode } = facts;
  if (episode === null || episode.seen) return facts;
  if (episode.heldUnseen) {
    return looking ? facts : { ...facts, episode: { ...episode, heldUnseen: false } };
  }
  return looking ? { ...facts, episode: { ...episode, seen: true } } : facts;
}

export function withEdit<Facts extends AgentFacts>(
  facts: Facts,
  edit: Exclude<Extract<Edit, { agent: string }>, { type: 'label' | 'forget' }>,
): Facts {
  if (edit.type === 'mute') return { ...facts, muted: edit.muted };
  if (edit.about !== aboutOf(facts.episode)) return facts;
  const { episode } = facts;
  if (episode === null) {
    if (edit.type !== 'mark-unseen' || facts.state !== 'idle') return facts;
    const finished = newEpisode(edit.agent, 'done', null, facts.since);
    return { ...facts, state: 'done', episode: { ...finished, heldUnseen: true } };
  }
  const changes: Partial<Episode> =
    edit.type === 'dismiss'
      ? { seen: true, heldUnseen: false }
      : { seen: false, heldUnseen: true, snoozedUntil: edit.type === 'snooze' ? edit.until : null };
  return { ...facts, episode: { ...episode, ...changes } };
}
