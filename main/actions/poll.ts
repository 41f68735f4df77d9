import { setTimeout as delay } from 'node:timers/promises';

export type Probe<Found> = () => Answer<Found> | Promise<Answer<Found>>;

type Answer<Found> = Found | false | null | undefined;

/** Calls `probe` until it returns a truthy value, and returns that. Null once time is up. */
export async function poll<Found>(
  probe: Probe<Found>,
  limitMs: number,
  everyMs = 100,
): Promise<NonNullable<Found> | null> {
  const deadline = performance.now() + limitMs;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) return null;
    await delay(everyMs);
  }
}
