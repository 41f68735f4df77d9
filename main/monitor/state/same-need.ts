// Tells whether a reading shows the need that is being followed, or a new one. Pure.
import type { Episode } from '../../model/facts';
import type { NeedyState } from '../../model/states';
import type { Verdict } from '../../model/verdict';
import { isRedrawOf, newEpisode, subjectOf } from './episode';
import { followRequest, hasSameNativeId, hasSameText, isAskedAnew } from './request-id';
import { isUnmatchedRecord, newRequest, wasResized } from './request-id';
import type { Reading, Track } from './track';

export const REDRAW_MS = 2000;

/** The id of a dialog must not pass to a recorded request that may be another. */
export function withoutUnmatchedRecord({ episode, wentOn }: Track, reading: Reading): Reading {
  const known = episode?.request;
  if (!known || wentOn || isAskedAnew(known, reading)) return reading;
  if (!isUnmatchedRecord(known, reading)) return reading;
  return { ...reading, verdict: { ...reading.verdict, question: null } };
}

export function episodeFor(
  track: Track,
  state: NeedyState,
  reading: Reading,
  at: number,
  now: number,
): { episode: Episode; requests: number } {
  const { agent, episode: old } = track;
  const fresh = (): Episode => newEpisode(agent, state, subjectOf(reading.verdict), at);
  const kept = old?.state === state && isSameNeed(track, old, reading, now) ? old : null;
  if (state !== 'blocked') return { episode: kept ?? fresh(), requests: track.requests };

  const known = kept?.request ?? null;
  const requests = track.requests + (known === null ? 1 : 0);
  const request = known
    ? followRequest(known, reading)
    : newRequest(agent, requests, reading, old?.request ?? null);
  const isKept = kept !== null && (known === null || known.id === request.id);
  return { episode: { ...(isKept ? kept : { ...fresh(), id: request.id }), request }, requests };
}

export function isSameNeed(
  track: Track,
  { subject, request }: Episode,
  reading: Reading,
  now: number,
): boolean {
  if (track.wentOn || (request !== null && isAskedAnew(request, reading))) return false;
  const isSameNative = request && hasSameNativeId(request, reading);
  if (isSameNative !== null) return isSameNative;
  if (contradictsRecord(track.verdict, reading.verdict)) return false;
  if (isRedrawing(track, now) && isRedrawOf(track.verdict, reading.verdict)) return true;
  const hasSameWords = sameSubject(subject, subjectOf(reading.verdict));
  if (request === null) return hasSameWords;
  // The pane may have been resized while Panelight was not running.
  return hasSameText(request, reading) || (hasSameWords && wasResized(request, reading));
}

/** A request was shown as complete from the records alone, and the screen now shows another. */
export function contradictsRecord(
  { question: before }: Verdict,
  { question: now }: Verdict,
): boolean {
  return before?.isOffScreen === true && before.missing === null && now !== null && !now.native;
}

function sameSubject(before: string | null, after: string | null): boolean {
  return before === after || before === null || after === null;
}

export function isRedrawing(track: Track, now: number): boolean {
  return track.resizedAt !== null && Math.abs(now - track.resizedAt) < REDRAW_MS;
}
