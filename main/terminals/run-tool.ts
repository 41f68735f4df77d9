import type { z } from 'zod';

export interface ToolResult {
  outcome: 'ok' | 'failed' | 'missing' | 'timed-out';
  stdout: string;
  stderr: string;
}

export type RunTool = (
  argv: [string, ...string[]],
  timeoutMs?: number,
  extraEnv?: NodeJS.ProcessEnv,
) => Promise<ToolResult>;

/** Runs desktop tools such as xdotool, without a shell and with a time limit. */
export function toolRunner(env: NodeJS.ProcessEnv): RunTool {
  return async ([file, ...args], timeout = 2000, extraEnv = {}) => {
    // execa is an ES module, which the CommonJS bundle of `status` cannot `require` on every Node.
    const { execa } = await import('execa');
    const result = await execa(file, args, {
      env: { ...env, ...extraEnv },
      extendEnv: false,
      stdin: 'ignore',
      timeout,
      killSignal: 'SIGKILL',
      reject: false,
    });
    if (result.code === 'ENOENT') return { outcome: 'missing', stdout: '', stderr: '' };
    const { stdout = '', stderr = '' } = result;
    if (result.timedOut) return { outcome: 'timed-out', stdout, stderr };
    return { outcome: result.failed ? 'failed' : 'ok', stdout, stderr };
  };
}

/** The number that the pattern's first group finds. */
export function numberIn(text: string, pattern: RegExp): number | null {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** Null unless the text is JSON of that shape. */
export function jsonIn<Value>(text: string, schema: z.ZodType<Value>): Value | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

export const NO_WINDOW =
  'Could not find a window for the terminal that shows this session. It may be attached over SSH or from a text console.';
export const WINDOW_GONE = 'The window to go back to has been closed.';
