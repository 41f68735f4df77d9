/** The moment that an agent's words, such as `3pm` or `in 2 hours`, point to. */
export async function resetTime(words: string, now: number): Promise<number | null> {
  // Loaded only when a usage limit shows, to keep it out of every start.
  const { parseDate } = await import('chrono-node/en');
  const zone = /\(([A-Za-z_]+(?:\/[\w+-]+)+|UTC)\)/.exec(words)?.[1];
  const reference = { instant: new Date(now), timezone: offsetMinutes(zone, now) };
  const moment = parseDate(words.replace(/\(.*\)/, ''), reference, { forwardDate: true });
  return moment?.getTime() ?? null;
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
