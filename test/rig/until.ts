import { setTimeout as delay } from 'node:timers/promises';

const POLL_MS = 100;

/** Generous, as an agent's first start on a busy machine is slow. */
const PATIENCE_MS = 90_000;

type Nothing = false | null | undefined;

/** Polls until `probe` gives something, and throws when time is up. */
export async function until<T>(
  what: string,
  probe: () => T | Nothing | Promise<T | Nothing>,
  limitMs = PATIENCE_MS,
): Promise<T> {
  const deadline = performance.now() + limitMs;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await delay(POLL_MS);
  }
}
