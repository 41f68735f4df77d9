const DAY_MS = 86_400_000;
const JUST_PAST_MS = 5 * 60_000;

/** The moment that an agent's words, such as `3pm` or `in 2 hours`, meant when it wrote them. */
export async function resetTime(words: string, writtenAt: number): Promise<number | null> {
  // Loaded only when a usage limit shows, to keep it out of every start.
  const { parse } = await import('chrono-node/en');
  const zone = /\(([A-Za-z_]+(?:\/[\w+-]+)+|UTC)\)/.exec(words)?.[1];
  const reference = { instant: new Date(writtenAt), timezone: offsetMinutes(zone, writtenAt) };
  const [found] = parse(words.replace(/\(.*\)/, ''), reference, { forwardDate: true });
  if (found === undefined) return null;
  const moment = found.date().getTime();
  // A limit hit in its last minute names a time that is just past, not tomorrow's.
  const justPast = !found.start.isCertain('day') && moment - writtenAt > DAY_MS - JUST_PAST_MS;
  return justPast ? moment - DAY_MS : moment;
}

function offsetMinutes(timeZone: string | undefined, now: number): number | undefined {
  if (timeZone === undefined) return undefined;
  try {
    const text = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(
      now,
    );
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(text) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  } catch {
    // Not the name of a time zone after all.
    return undefined;
  }
}
