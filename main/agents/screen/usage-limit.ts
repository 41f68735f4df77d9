import type { Verdict } from '../../model/verdict';

const USAGE_LIMIT =
  /usage limit|quota|(?:hit|reached) your [\w -]{0,20}limit|(?:hour|daily|weekly|session) limit|out of (?:extra )?usage/i;
const RESETS =
  /(?:resets?|try again|regain access)(?: (?:at|on))? ((?:in |[a-z]{3,9},? )?\d.*?)(?:\.(?: |$)| [·∙] | \/|["\]]|$)/i;

/** Whether an error's message is about a usage limit, and its words for when that ends. */
export function readLimit(message: string): Verdict['limit'] {
  if (!USAGE_LIMIT.test(message)) return null;
  return { resets: RESETS.exec(message)?.[1] ?? null };
}
