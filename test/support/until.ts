import { setTimeout as delay } from 'node:timers/promises';

const WAIT_LIMIT_MS = 30_000;

/** Resolves to the first truthy answer of `probe`. A probe that throws is asked again. */
export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<T>> {
  const deadline = Date.now() + WAIT_LIMIT_MS;
  let cause;
  while (Date.now() < deadline) {
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    await delay(25);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause });
}
