import { setTimeout as delay } from 'node:timers/promises';
import type { Probe } from '../../main/actions/poll';

const WAIT_LIMIT_MS = 30_000;
const SHORTEST_PAUSE_MS = 25;
const LONGEST_PAUSE_MS = 200;

/** Resolves to the first truthy answer of `probe`. A probe that throws is asked again. */
export async function until<T>(what: string, probe: Probe<T>): Promise<NonNullable<T>> {
  const startedAt = performance.now();
  let cause;
  for (;;) {
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    const waited = performance.now() - startedAt;
    if (waited > WAIT_LIMIT_MS) throw new Error(`Gave up waiting for ${what}`, { cause });
    // Most probes start a program, which takes CPU time from what is being waited for.
    await delay(Math.min(SHORTEST_PAUSE_MS + waited / 8, LONGEST_PAUSE_MS));
  }
}
