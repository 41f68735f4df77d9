// When and how the size of a conversation is shown.
import type { ContextUse } from './board';

/** A context this full is worth a mark. Without a known limit, a count of tokens decides. */
const FULL_SHARE = 0.7;
const MANY_TOKENS = 140_000;

export function isContextFilling({ used, limit }: ContextUse): boolean {
  return used >= (limit === null ? MANY_TOKENS : limit * FULL_SHARE);
}

/** `Intl` would do this, but loading it slows `status`. */
function compact(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  const thousands = Math.round(tokens / 1000);
  return thousands < 1000 ? `${thousands}k` : `${Math.round(thousands / 100) / 10}M`;
}

/** `128k tokens`, or `128k of 200k` where the agent tells its limit. */
export function describeContext({ used, limit }: ContextUse): string {
  return limit === null ? `${compact(used)} tokens` : `${compact(used)} of ${compact(limit)}`;
}
