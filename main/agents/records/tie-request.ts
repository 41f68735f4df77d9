// Finds which of the requests in an agent's records its dialog is for. Pure.
import { isDeepStrictEqual } from 'node:util';
import type { NativeStatus } from '../../model/evidence';
import type { NativeRequest } from '../../model/request';
import type { Request, Verdict } from '../../model/verdict';
import { agrees } from './request-agreement';

/** Sets `question.native`. Where no screen shows the dialog, the question is made from the record. */
export function withNativeRequest(verdict: Verdict, status: NativeStatus | null): Verdict {
  const requests = status?.requests ?? [];
  if (verdict.state !== 'blocked' || requests.length === 0) return verdict;
  const { question } = verdict;
  if (question !== null && !isOutOfSight(question, verdict)) {
    const native = onlyOne(requests.filter(({ body }) => agrees(question, body)));
    return native ? { ...verdict, question: { ...question, native } } : verdict;
  }
  const native = status?.sure && status.state === 'blocked' ? withoutScreen(requests) : null;
  return native ? { ...verdict, dialog: native.type, question: offScreen(native) } : verdict;
}

/** A rule that knows only that a dialog waits somewhere gives its reason as the question. */
function isOutOfSight({ text, options, missing }: Request, { reason }: Verdict): boolean {
  return text === reason && options.length === 0 && missing === 'part';
}

/** Requests that ask for exactly the same count as one. */
function onlyOne([first, ...others]: NativeRequest[]): NativeRequest | null {
  if (first === undefined) return null;
  if (!others.every(({ body }) => isDeepStrictEqual(body, first.body))) return null;
  return others.every(({ isExact }) => isExact) ? first : { ...first, isExact: false };
}

/** A request with a channel is surely open, and an answer goes to it whichever is in front. */
function withoutScreen(requests: NativeRequest[]): NativeRequest | null {
  const [oldest] = requests;
  const sure = requests.find(({ hasChannel }) => hasChannel) ?? onlyOne(requests);
  return sure ?? (oldest ? { ...oldest, isExact: false } : null);
}

/** The board takes the text from `native`. */
function offScreen(native: NativeRequest): Request {
  return {
    text: '',
    options: native.hasChannel ? optionsOf(native) : [],
    hasBoxes: native.body.form === 'questions' && native.body.questions[0]?.multiple === true,
    missing: native.isExact ? null : 'unchecked',
    identity: native.id,
    lacksTop: false,
    native,
    isOffScreen: true,
  };
}

function optionsOf({ body }: NativeRequest): string[] {
  if (body.form === 'plan') return ['Approve', 'Reject'];
  if (body.form !== 'questions') return ['Allow once', 'Deny'];
  return body.questions[0]?.options.map(({ label }) => label) ?? [];
}
