// Allows one action at a time on each agent, across all of Panelight's processes.
import { join } from 'node:path';
import { makePrivateFolder } from '../store/whole-file';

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
    const release = await lock(join(this.folder, name), {
      ...{ retries, stale: STALE_MS, update: RENEW_MS, realpath: false },
      // The default handler throws from a timer. Going on is safe: each key is checked against the
      // screen.
      onCompromised: () => undefined,
    }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED' ? new Error(refusal) : error;
    });
    try {
      return await action();
    } finally {
      await release().catch(() => undefined);
    }
  }
}
