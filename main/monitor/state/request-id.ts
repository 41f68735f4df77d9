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
  const id = unanswered(shortHash(agent, count, text, askedAt), reading);
  return { id, text, size: reading.size, askedAt, isOwnTime };
}

/** The request as it is drawn now. Its id changes only if it was answered, and is asked again. */
export function followRequest(known: KnownRequest, reading: Reading): KnownRequest {
  const { askedAt = null } = reading;
  return {
    ...known,
    id: unanswered(known.id, reading),
    ...(reading.verdict.question && { text: textOf(reading), size: reading.size }),
    ...(askedAt !== null && askedAt !== known.askedAt && { askedAt, isOwnTime: true }),
  };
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

function textOf({ verdict }: Reading): string | null {
  return verdict.question && shortHash(verdict.question.identity);
}

function unanswered(id: string, { answered = [] }: Reading): string {
  while (answered.includes(id)) id = shortHash(id);
  return id;
}
