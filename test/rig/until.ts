import { poll, type Probe } from '../../main/actions/poll';

/** Generous, as an agent's first start on a busy machine is slow. */
const PATIENCE_MS = 90_000;

/** Unlike the tests' own, it fails with its probe: some of these press keys. */
export async function until<T>(what: string, probe: Probe<T>, limitMs = PATIENCE_MS): Promise<T> {
  const found = await poll(probe, limitMs);
  if (found === null) throw new Error(`gave up waiting for ${what}`);
  return found;
}
