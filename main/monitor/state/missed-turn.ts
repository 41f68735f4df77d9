// Finds, in the conversation's text, a turn that was too short for any reading, or was cancelled. Pure.
import type { Reading, Track } from './track';

/** How many characters of a conversation's end are kept, to recognise it later. */
const BASELINE_LENGTH = 120;
/** A shorter text could be the end of any conversation. */
const MIN_OVERLAP = 16;
const MIN_REMNANT = 4;
/** A conversation that is being reopened can show an empty prompt for this long. */
const LOADING_MS = 2000;
const RECORDS_LAG_MS = 5000;

/** How the conversation stood before the turn that is to come, or the one that is being retried. */
export function baselineOf({ verdict, conversation }: Reading): string | undefined {
  if (verdict.state === 'new') return '';
  if (verdict.state === 'working' || verdict.state === 'blocked') return undefined;
  const text = verdict.state === 'retrying' ? conversation?.beforePrompt : conversation?.last;
  return text?.slice(-BASELINE_LENGTH);
}

/** Whether a whole turn lies between the last reading and this one. */
export function hasMissedTurn(track: Track, reading: Reading, now: number): boolean {
  const { state, summary } = reading.verdict;
  const hasEnded = state === 'error' || (state === 'idle' && summary !== null);
  const wasResting = ['new', 'idle', 'done', 'error'].includes(track.state) && !track.inTurn;
  return hasEnded && wasResting && (hasNewPrompt(track, reading) || hasGrown(track, reading, now));
}

/** Esc before the first word of a reply leaves the conversation as it was, with no mark. */
export function wasTakenBack({ baseline, state }: Track, reading: Reading): boolean {
  const { verdict, conversation } = reading;
  if (verdict.state !== 'idle' || !conversation) return false;
  const { last, beforePrompt, mayBeRestored } = conversation;
  const isBaseline = (text: string | null): boolean =>
    text !== null && baseline !== null && endsAlike(text, baseline);
  if (state !== 'retrying') return mayBeRestored && isBaseline(last);
  return verdict.summary === null || (mayBeRestored && !isBaseline(beforePrompt));
}

/** A status can end a turn before the screen has drawn any of it, which looks like such an Esc. */
export function hasLateReply(
  { baseline, state }: Track,
  { verdict, conversation }: Reading,
): boolean {
  if (state !== 'working' || baseline === null || !conversation) return false;
  return (
    verdict.state === 'idle' && verdict.summary !== null && !endsAlike(conversation.last, baseline)
  );
}

/** Records that lag behind a short turn still end as the turn before did, which may be with an Esc. */
function hasNewPrompt(track: Track, { promptedAt = null, verdict }: Reading): boolean {
  if (promptedAt === null || promptedAt === track.promptedAt) return false;
  const wasMisread = track.verdict.interrupted && !verdict.interrupted;
  return promptedAt > track.stateSeenAt - (wasMisread ? RECORDS_LAG_MS : 0);
}

function hasGrown({ baseline, state, stateSeenAt }: Track, reading: Reading, now: number): boolean {
  const { last = '', beforePrompt = null } = reading.conversation ?? {};
  if (baseline === null || beforePrompt === null) return false;
  if (baseline === '') return state === 'new' && now - stateSeenAt >= LOADING_MS;
  // In a small pane, only the last few characters from before the prompt may still be in view.
  const isRemnant = beforePrompt.length >= MIN_REMNANT && baseline.endsWith(beforePrompt);
  const follows = beforePrompt.includes(baseline) || isRemnant;
  return follows && !endsAlike(last, baseline);
}

/** The start of either text may have scrolled away. */
function endsAlike(a: string, b: string): boolean {
  return (
    a === b || (Math.min(a.length, b.length) >= MIN_OVERLAP && (a.endsWith(b) || b.endsWith(a)))
  );
}
