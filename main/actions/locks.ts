// Allows one action at a time on each agent, across all of Panelight's processes.
import { readFileSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../platform/is-running';
import { makePrivateFolder } from '../store/atomic-write';

/** A lock that has not been renewed for this long belongs to a killed or frozen process. */
const STALE_MS = 8000;
const RENEW_MS = 1000;
/** About 15 seconds in all. */
const WAITING = { retries: 40, minTimeout: 25, maxTimeout: 400, factor: 2 };

export class ActionLocks {
  constructor(private readonly folder: string) {}

  /** Waits for the lock. For steps that must all happen, one after the other. */
  queue<Result>(name: string, action: () => Promise<Result>): Promise<Result> {
    return this.hold(
      name,
      WAITING,
      'An earlier step has not ended, so this one was not taken.',
      action,
    );
  }

  /** Refuses if another action holds the agent's lock. Waiting could run the same action twice. */
  take<Result>(agent: string, action: () => Promise<Result>): Promise<Result> {
    return this.hold(
      agent,
      0,
      'Something else is being sent to that agent, so this was not.',
      action,
    );
  }

  private async hold<Result>(
    name: string,
    retries: typeof WAITING | 0,
    refusal: string,
    action: () => Promise<Result>,
  ): Promise<Result> {
    const { lock } = await import('proper-lockfile');
    makePrivateFolder(this.folder);
    const path = join(this.folder, name);
    breakIfHolderHasGone(path);
    const release = await lock(path, {
      ...{ retries, stale: STALE_MS, update: RENEW_MS, realpath: false },
      // By default a lock that is lost crashes the process. Each key is still checked against the screen.
      onCompromised: () => undefined,
    }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED' ? new Error(refusal) : error;
    });
    try {
      writeFileSync(`${path}.pid`, String(process.pid), { mode: 0o600 });
      return await action();
    } finally {
      rmSync(`${path}.pid`, { force: true });
      await release().catch(() => undefined);
    }
  }
}

/** Saves waiting for the lock of a killed process to go stale. */
function breakIfHolderHasGone(path: string): void {
  try {
    if (isRunning(Number(readFileSync(`${path}.pid`, 'utf8')))) return;
    // Of several processes that get here, only one succeeds in this.
    unlinkSync(`${path}.pid`);
    rmdirSync(`${path}.lock`);
  } catch {
    // Nobody holds it, or another process has broken it.
  }
}
