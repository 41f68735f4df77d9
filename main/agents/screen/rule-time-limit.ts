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

/** The limit is in wall-clock time, which a busy machine can use up, so the work gets two tries. */
export function withTimeLimit<Value>(work: () => Value): Value | 'too-slow' {
  const first = attempt(work);
  return first === 'too-slow' ? attempt(work) : first;
}
