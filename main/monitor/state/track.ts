// Follows an agent's verdicts over time, to debounce them and to find episodes, `done` and `stuck`. Pure.
import type { ConversationEnd } from '../../agents';
import type { AgentFacts } from '../../model/facts';
import { isNeedy, type State } from '../../model/states';
import type { Verdict } from '../../model/verdict';
import { subjectOf } from './episode';
import { episodeFor, isRedrawing, isSameNeed, REDRAW_MS } from './same-need';
import { contradictsRecord, withoutUnmatchedRecord } from './same-need';
import { baselineOf, hasLateReply, hasMissedTurn, wasTakenBack } from './missed-turn';

export { REDRAW_MS };

type ShownState = Exclude<Verdict['state'], 'hidden'>;

/** What is known of an agent at one moment. */
export interface Reading {
  verdict: Verdict;
  size: string;
  /** While it works, a hash of the screen without spinners and timers. Undefined if not computed. */
  progress: string | null | undefined;
  resetsAt: number | null;
  lastOutputAt: number;
  /** How the conversation on the screen ends. Set only while there is no work and no dialog. */
  conversation?: ConversationEnd | undefined;
  /** By the agent's own records: when it was last prompted, and when it asked what it waits on. */
  promptedAt?: number | null | undefined;
  askedAt?: number | null | undefined;
  /** The ids of the questions that Panelight has answered for it. */
  answered?: string[];
  /** Its own status and two screens in a row all show a dialog. */
  isCorroborated?: boolean;
}

export interface Track extends AgentFacts {
  size: string;
  agent: string;
  /** The last verdict that was accepted. */
  verdict: Verdict;
  /** The screen has contradicted the state since `leftAt`, and shown `state` since `since`. */
  pending: { state: ShownState; since: number; leftAt: number } | null;
  /** When this process first read the episode, and whether a later reading has confirmed it. */
  noticedAt: number;
  confirmed: boolean;
  readAt: number;
  resizedAt: number | null;
  progress: string | null;
  stillMs: number;
  /** When this process first read the present state. */
  stateSeenAt: number;
  promptedAt: number | null;
  /** How the conversation ended before the latest turn, or ends now if that turn is over. */
  baseline: string | null;
  /** Since the episode was last read, the screen has shown that the agent went on. */
  wentOn: boolean;
}

const CONFIRM_MS = { usual: 200, corroborated: 40 };
const LEAVE_NEED_MS = 500;
const END_TURN_MS = 700;
const UNKNOWN_MS = 3000;
// A working pane is read far more often, so a longer gap is sleep or a clock change.
const LONGEST_STEP_MS = 30_000;

/** Starts a track from this process's first reading, and the facts that an earlier run saved. */
export function begin(
  agent: string,
  reading: Reading,
  remembered: AgentFacts | undefined,
  now: number,
  requests = 0,
): Track {
  const { verdict, progress = null } = reading;
  // A pane that is not at work has been as it is since its last output, or longer.
  const since = verdict.state === 'working' ? now : Math.min(now, reading.lastOutputAt);
  const facts: AgentFacts = remembered ?? {
    state: 'unknown',
    since,
    episode: null,
    muted: false,
    inTurn: false,
    stalledOn: null,
    requests,
  };
  const stillStuck = facts.state === 'stuck' && [facts.stalledOn, null].includes(progress);
  const track: Track = {
    ...facts,
    agent,
    verdict,
    pending: null,
    noticedAt: now,
    confirmed: facts.episode === null,
    readAt: now,
    resizedAt: null,
    progress: stillStuck ? facts.stalledOn : progress,
    stillMs: stillStuck ? Infinity : 0,
    size: reading.size,
    stateSeenAt: now,
    promptedAt: null,
    baseline: baselineOf(reading) ?? null,
    wentOn: false,
  };
  if (verdict.state === 'hidden') return track;
  const state = stateFor(track, verdict.state, verdict, Infinity);
  return accept(track, state, reading, since, now);
}

export function advance(before: Track, reading: Reading, now: number, stuckMs: number): Track {
  const track = withTurn(withProgress(withSize(before, reading, now), reading, now), reading, now);
  const shown = reading.verdict.state;
  if (shown === 'hidden') return confirm({ ...track, pending: null }, reading, now);
  const state = stateFor(track, shown, reading.verdict, stuckMs);
  const isHalfDrawn = isHalfRedrawn(track, reading, now);
  if (shown === shownBy(track.state) && !isHalfDrawn) {
    return confirm(accept(track, state, reading, now, now), reading, now);
  }

  const leftAt = Math.min(track.pending?.leftAt ?? now, now);
  const since = Math.min(track.pending?.state === shown ? track.pending.since : now, now);
  const waitMs = isHalfDrawn ? REDRAW_MS : debounceMs(track.state, shown);
  const settled = now - since >= waitMs || now - leftAt >= UNKNOWN_MS;
  if (settled) return accept(track, state, reading, since, now);
  const inTurn = track.inTurn || shown === 'working';
  const wentOn = track.wentOn || showsGoingOn(track, shown, now);
  return { ...track, inTurn, wentOn, pending: { state: shown, since, leftAt } };
}

export function factsOf(track: Track): AgentFacts {
  const { state, since, episode, muted, inTurn, requests } = track;
  const stalledOn = state === 'stuck' ? track.progress : null;
  return { state, since, episode, muted, inTurn, stalledOn, requests };
}

/** For a process that is not the owner: takes over the facts that the owner has saved. */
export function adopt(track: Track, owners: AgentFacts): Track {
  const agreed = shownBy(owners.state) === shownBy(track.state) && owners.state !== 'stuck';
  // If this process was suspended, the owner has seen later states than its own track holds.
  const isNewer = owners.since > track.since && !['stuck', 'unknown'].includes(owners.state);
  if (!agreed && owners.state !== track.state && !isNewer) {
    return { ...track, muted: owners.muted, requests: owners.requests };
  }
  // The owner's request id must never be shown with the text of another request.
  const [theirs, own] = [owners.episode?.request, track.episode?.request];
  const isOwnText =
    theirs?.text === own?.text && (!theirs?.native || !own?.native || theirs.native === own.native);
  const verdict = isOwnText ? track.verdict : { ...track.verdict, question: null };
  if (owners.state === track.state) return { ...track, ...owners, verdict };
  // The owner's state may be over by now, so it raises no alert until a reading confirms it.
  return { ...track, ...owners, verdict, pending: null, confirmed: false };
}

export function isAtWork({ state }: AgentFacts): boolean {
  return state === 'working' || state === 'retrying' || state === 'stuck';
}

/** Its state is about to change, or is too new to be sure of. */
export function isSettling({ pending, confirmed }: Track): boolean {
  return pending !== null || !confirmed;
}

/** Differs after any change that must reach the board at once. */
export function stateKeyOf(track: Track | undefined): string {
  const { state, pending, episode, verdict } = track ?? {};
  return JSON.stringify([state, pending?.state, episode?.id, verdict?.question]);
}

/** What the screen of an agent in this state shows. */
export function shownBy(state: State): ShownState | 'closed' {
  return state === 'stuck' ? 'working' : state === 'done' ? 'idle' : state;
}

function debounceMs(from: State, to: ShownState): number {
  if (to === 'blocked' || from === 'closed') return 0;
  if (to === 'unknown') return UNKNOWN_MS;
  if (from === 'blocked' || from === 'error') return LEAVE_NEED_MS;
  const atWork = (state: State): boolean => state === 'working' || state === 'retrying';
  return atWork(shownBy(from)) && !atWork(to) ? END_TURN_MS : 0;
}

function stateFor(track: Track, shown: ShownState, verdict: Verdict, stuckMs: number): State {
  if (shown === 'working') return track.stillMs >= stuckMs ? 'stuck' : 'working';
  if (shown !== 'idle') return shown;
  // The notice that a turn was interrupted can be drawn after its spinner has gone.
  if (track.episode?.state === 'done') {
    return verdict.interrupted && !track.episode.heldUnseen ? 'idle' : 'done';
  }
  // A dialog that gives way to a bare prompt was refused; one followed by a reply was not.
  const refused = track.state === 'blocked' && verdict.summary === null;
  return track.inTurn && !verdict.interrupted && !refused ? 'done' : 'idle';
}

/** Counts a turn that was too short for any reading, and drops one that the person cancelled. */
function withTurn(track: Track, reading: Reading, now: number): Track {
  const { promptedAt = null } = reading;
  if (wasTakenBack(track, reading)) return { ...track, inTurn: false, promptedAt };
  if (hasLateReply(track, reading)) return { ...track, inTurn: true };
  if (!hasMissedTurn(track, reading, now)) return track;
  const verdict: Verdict = {
    ...reading.verdict,
    state: 'working',
    reason: null,
    dialog: null,
    limit: null,
  };
  return accept(track, 'working', { ...reading, verdict }, now, now);
}

/**
 * tmux crops a screen to its new size, and the agent draws its dialog again a moment later. A
 * dialog that the records gave first can also be drawn in steps.
 */
function isHalfRedrawn(track: Track, reading: Reading, now: number): boolean {
  const { episode, wentOn } = track;
  if (episode?.state !== reading.verdict.state || wentOn) return false;
  const mayBeHalf = isRedrawing(track, now) || contradictsRecord(track.verdict, reading.verdict);
  return mayBeHalf && !isSameNeed(track, episode, reading, now);
}

/** Whether the agent has moved past its dialog or error. A screen that is being redrawn proves nothing. */
function showsGoingOn(track: Track, shown: ShownState, now: number): boolean {
  const isPast = shown === 'working' || (shown === 'idle' && track.state === 'blocked');
  return isPast && !isRedrawing(track, now);
}

function accept(track: Track, state: State, read: Reading, at: number, now: number): Track {
  const reading = withoutUnmatchedRecord(track, read);
  const { verdict } = reading;
  const isNew = state !== track.state;
  const next: Track = {
    ...track,
    state,
    since: isNew ? at : track.since,
    inTurn: isInTurn(track, state),
    verdict: { ...verdict, title: verdict.title ?? track.verdict.title },
    pending: null,
    stateSeenAt: isNew ? now : track.stateSeenAt,
    // A prompt can be on record before the screen shows its reply.
    promptedAt: isNew ? (reading.promptedAt ?? null) : track.promptedAt,
    baseline: (isNew ? baselineOf(reading) : undefined) ?? track.baseline,
  };
  // An episode outlasts a time in which the screen cannot be read.
  if (state === 'unknown') return { ...next, confirmed: true };
  if (!isNeedy(state)) return { ...next, episode: null, confirmed: true, wentOn: false };

  const { episode, requests } = episodeFor(track, state, reading, at, now);
  const same = episode.id === track.episode?.id;
  const subject = subjectOf(verdict);
  return {
    ...next,
    requests,
    wentOn: false,
    since: episode.since,
    // Some views show only that a dialog is waiting. The question that was read before then stays.
    verdict: {
      ...next.verdict,
      question: verdict.question ?? (same ? track.verdict.question : null),
    },
    noticedAt: same ? track.noticedAt : now,
    confirmed: same && track.confirmed,
    episode: {
      ...episode,
      subject: subject ?? episode.subject,
      firstSubject: episode.firstSubject ?? subject,
      resetsAt: episode.resetsAt ?? reading.resetsAt,
    },
  };
}

function isInTurn(before: Track, state: State): boolean {
  if (state === 'unknown') return before.inTurn;
  // A dialog at start-up is part of no turn. After an earlier turn, it means that a new one has begun.
  if (state === 'blocked') return before.inTurn || ['done', 'error'].includes(before.state);
  return ['working', 'retrying', 'stuck'].includes(state);
}

function confirm(track: Track, { isCorroborated }: Reading, now: number): Track {
  const waitMs = CONFIRM_MS[isCorroborated ? 'corroborated' : 'usual'];
  return { ...track, confirmed: track.confirmed || Math.abs(now - track.noticedAt) >= waitMs };
}

function withSize(track: Track, { size }: Reading, now: number): Track {
  return { ...track, size, resizedAt: size === track.size ? track.resizedAt : now };
}

function withProgress(track: Track, { progress }: Reading, now: number): Track {
  if (progress === undefined) return track;
  const step = now - track.readAt;
  const next = { ...track, readAt: now };
  if (progress === null) return next;
  const moved = progress !== track.progress && !isRedrawing(track, now);
  if (moved || shownBy(track.state) !== 'working') return { ...next, progress, stillMs: 0 };
  const awake = step > 0 && step <= LONGEST_STEP_MS;
  return { ...next, progress, stillMs: track.stillMs + (awake ? step : 0) };
}
