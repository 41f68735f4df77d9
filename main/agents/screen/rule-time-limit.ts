// Cuts off a user's rule whose pattern takes too long.
import { createContext, Script, type Context } from 'node:vm';

export const TIME_LIMIT_MS = 50;

/** A rule that the user wrote took too long on a screen, and was cut off. */
export class SlowRuleError extends Error {
  override readonly name = 'SlowRuleError';

  constructor(
    readonly kind: string,
    readonly rule: string,
  ) {
    super(`The rule "${rule}" of ${kind} took more than ${TIME_LIMIT_MS} ms and was cut off.`);
  }
}

let sandbox: { context: Context; call: Script } | undefined;

function attempt<Value>(work: () => Value): Value | 'too-slow' {
  sandbox ??= { context: createContext(), call: new Script('work()') };
  sandbox.context.work = work;
  try {
    return sandbox.call.runInContext(sandbox.context, { timeout: TIME_LIMIT_MS }) as Value;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return 'too-slow';
  }
}

/**
 * The limit is in wall-clock time, which a busy machine can use up. So the work is tried again until
 * it has had that much of the processor, and always twice.
 */
export function withTimeLimit<Value>(work: () => Value): Value | 'too-slow' {
  const before = process.cpuUsage();
  const spentMs = (): number => process.cpuUsage(before).user / 1000;
  for (let tries = 1; ; tries++) {
    const outcome = attempt(work);
    if (outcome !== 'too-slow' || (tries >= 2 && spentMs() >= TIME_LIMIT_MS)) return outcome;
  }
}
