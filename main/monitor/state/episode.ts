// An episode is one need for a person: how it is identified, seen, dismissed and snoozed. Pure.
import type { Edit } from '../../model/edit';
import type { AgentFacts, Episode } from '../../model/facts';
import type { NeedyState } from '../../model/states';
import { withoutSpaces } from '../../model/text';
import type { Verdict } from '../../model/verdict';
import { INPUT_STEP_MS, LATELY_MS } from './in-view';
import { shortHash } from '../short-hash';

// With no owner, an episode is dated from its pane's last output, and jumping to a pane can cause output.
const EDIT_SLACK_MS = 2000;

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
    glimpsed: false,
    snoozedUntil: null,
    resetsAt: null,
    request: null,
  };
}

/** What a dialog or an error is about, whatever its wrapping. An error's numbers may count down. */
export function subjectOf(verdict: Verdict): string | null {
  const text =
    verdict.state === 'blocked'
      ? verdict.question?.text.replace(/\s+/g, ' ')
      : verdict.state === 'error' && verdict.reason?.replace(/[\s\d]/g, '');
  return text ? shortHash(text) : null;
}

/** Whether two screens can be one dialog or error, cut and wrapped for panes of different sizes. */
export function isRedrawOf(before: Verdict, after: Verdict): boolean {
  const [old, now] = [before.question, after.question];
  const isExact = old?.missing === null && now?.missing === null;
  if (isExact && withoutSpaces(old.text) === withoutSpaces(now.text))
    return old.identity === now.identity;
  return isPartOf(before, after) || isPartOf(after, before);
}

function isPartOf(part: Verdict, whole: Verdict): boolean {
  const textOf = (verdict: Verdict): string => verdict.question?.text ?? verdict.reason ?? '';
  const [text, all] = [textOf(part), withoutSpaces(textOf(whole))];
  // `rm -rf a` is no part of `rm -rf a/b`, unless it is known to be cut.
  const isCut = part.question === null || part.question.missing === 'part' || text.includes('…');
  if (!isCut) return withoutSpaces(text) === all;
  return text.split(/\n|…|\.{3}/).every((piece) => all.includes(withoutSpaces(piece)));
}

/** Names an episode in a way that another process, reading the same screen, would agree with. */
export function aboutOf(episode: Episode | null): string {
  return episode === null ? '' : `${episode.state}:${episode.firstSubject ?? ''}`;
}

export function isSnoozed(episode: Episode | null, now: number): boolean {
  return (episode?.snoozedUntil ?? 0) > now;
}

/**
 * Marks an episode seen while its pane is in view. If the person has given no input since it began,
 * they may have walked away, so it becomes unseen again unless input follows. `inputAt` is their last.
 */
export function withLook<Facts extends AgentFacts>(
  facts: Facts,
  look: { looking: boolean; inputAt: number; now: number },
): Facts {
  const { episode } = facts;
  if (episode === null) return facts;
  const change = (changes: Partial<Episode>): Facts => ({
    ...facts,
    episode: { ...episode, ...changes },
  });
  const inputSince = look.inputAt > episode.since + INPUT_STEP_MS;
  if (episode.glimpsed) {
    const walkedAway = look.now - look.inputAt >= LATELY_MS;
    return inputSince || walkedAway ? change({ glimpsed: false, seen: inputSince }) : facts;
  }
  if (episode.seen) return facts;
  if (episode.heldUnseen) return look.looking ? facts : change({ heldUnseen: false });
  return look.looking ? change({ seen: true, glimpsed: !inputSince }) : facts;
}

/**
 * For a script's run or a child agent. Whatever started it reads its result, so a finished turn
 * needs nobody, unless the person has marked it unseen by hand.
 */
export function withResultTaken<Facts extends AgentFacts>(facts: Facts): Facts {
  const { episode } = facts;
  if (episode?.state !== 'done' || episode.seen || episode.heldUnseen) return facts;
  return { ...facts, episode: { ...episode, seen: true } };
}

export function withEdit<Facts extends AgentFacts>(
  facts: Facts,
  edit: Exclude<
    Extract<Edit, { agent: string }>,
    { type: 'label' | 'forget' | 'answered' | 'leave-closed' }
  >,
): Facts {
  if (edit.type === 'mute') return { ...facts, muted: edit.muted };
  const { episode } = facts;
  const beganAfter = episode !== null && episode.since > edit.at + EDIT_SLACK_MS;
  if (edit.about !== aboutOf(episode) || beganAfter) return facts;
  if (episode === null) {
    if (edit.type !== 'mark-unseen' || facts.state !== 'idle') return facts;
    const finished = newEpisode(edit.agent, 'done', null, facts.since);
    return { ...facts, state: 'done', episode: { ...finished, heldUnseen: true } };
  }
  const changes: Partial<Episode> =
    edit.type === 'dismiss'
      ? { seen: true, heldUnseen: false }
      : { seen: false, heldUnseen: true, snoozedUntil: edit.type === 'snooze' ? edit.until : null };
  return { ...facts, episode: { ...episode, ...changes, glimpsed: false } };
}
