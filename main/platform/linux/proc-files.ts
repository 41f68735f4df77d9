import { readFileSync } from 'node:fs';

const GONE_OR_DENIED = ['ENOENT', 'ESRCH', 'EACCES', 'EPERM'];

/** Null if the process has ended, or belongs to another user who may keep that file private. */
export function unlessGone<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    // Any other failure, such as too many open files, does not show that it has ended.
    if (GONE_OR_DENIED.includes((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}

export function readProcFile(pid: number, name: string): string | null {
  return unlessGone(() => readFileSync(`/proc/${pid}/${name}`, 'utf8'));
}
