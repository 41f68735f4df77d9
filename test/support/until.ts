import { poll, type Probe } from '../../main/actions/poll';

const WAIT_LIMIT_MS = 30_000;

/** Resolves to the first truthy answer of `probe`. A probe that throws is asked again. */
export async function until<T>(what: string, probe: Probe<T>): Promise<NonNullable<T>> {
  let cause;
  async function attempt() {
    try {
      return await probe();
    } catch (error) {
      cause = error;
    }
  }
  const found = await poll<T>(attempt, WAIT_LIMIT_MS, 25);
  if (found === null) throw new Error(`Gave up waiting for ${what}`, { cause });
  return found;
}
