// Gives each request an id of its own. Every process that reads the same facts and screen gets that id.
import type { KnownRequest } from '../../model/facts';
import { shortHash } from '../short-hash';
import type { Reading } from './track';

/** `count` is how many requests the agent is known to have made, with this one. */
export function newRequest(
  agent: string,
  count: number,
  reading: Reading,
  before: KnownRequest | null,
): KnownRequest {
  const { askedAt = null } = reading;
  const text = textOf(reading);
  // The agent's own record can lag behind its screen.
  const isOwnTime = askedAt !== null && askedAt !== before?.askedAt;
  const native = reading.verdict.question?.native?.id;
  const name = native === undefined ? text : `${native} ${isForm(reading) ? text : ''}`;
  const id = unanswered(shortHash(agent, count, name, askedAt), reading);
  return {
    id,
    ...(native !== undefined && { native }),
    text,
    size: reading.size,
    askedAt,
    isOwnTime,
  };
}

/** The request as it is drawn now. Its id changes only if it was answered, and is asked again. */
export function followRequest(known: KnownRequest, reading: Reading): KnownRequest {
  const { askedAt = null } = reading;
  const [text, native] = [textOf(reading), reading.verdict.question?.native?.id];
  return {
    ...known,
    id: unanswered(known.id, reading),
    ...(text !== null && { text, size: reading.size }),
    ...(native !== undefined && { native }),
    ...(askedAt !== null && askedAt !== known.askedAt && { askedAt, isOwnTime: true }),
  };
}

/** Whether the agent's own ids say that it is the same request. Null if they do not tell. */
export function hasSameNativeId(known: KnownRequest, reading: Reading): boolean | null {
  const native = reading.verdict.question?.native?.id;
  if (native === undefined || known.native === undefined) return null;
  if (native !== known.native) return false;
  return isForm(reading) ? null : true;
}

/**
 * Whether only the records give this request, after the screen gave one that they did not match.
 * Nothing then says that the two are the same.
 */
export function isUnmatchedRecord(known: KnownRequest, { verdict }: Reading): boolean {
  return verdict.question?.isOffScreen === true && known.text !== null && !known.native;
}

export function hasSameText(known: KnownRequest, reading: Reading): boolean {
  const text = textOf(reading);
  return text === null || known.text === null || text === known.text;
}

export function wasResized(known: KnownRequest, { size }: Reading): boolean {
  return known.size !== size;
}

/** Whether the agent's own record says that it has asked again since. */
export function isAskedAnew(known: KnownRequest, { askedAt = null }: Reading): boolean {
  return known.isOwnTime && askedAt !== null && askedAt !== known.askedAt;
}

/** Each page of a form has an id of its own, since an option's number means another thing on each. */
function isForm({ verdict }: Reading): boolean {
  return verdict.question?.native?.body.form === 'questions';
}

function textOf({ verdict: { question } }: Reading): string | null {
  return question === null || question.isOffScreen ? null : shortHash(question.identity);
}

function unanswered(id: string, { answered = [] }: Reading): string {
  while (answered.includes(id)) id = shortHash(id);
  return id;
}
