// One action at a time on an agent, among all of Panelight's processes.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 400;
const RENEW_MS = 1000;
/** A holder that has not renewed for so long is frozen, or its pid has gone to another program. */
const LEASE_MS = 10_000;
const WAIT_MS = 15_000;
/** What `rename` says of a folder that holds a file. The last is Windows' word for it. */
const OCCUPIED = ['ENOTEMPTY', 'EEXIST', 'EPERM'];

export class ActionLocks {
  constructor(private readonly folder: string) {}

  /** Waits for its turn, for steps that must each happen, one after the other. */
  async queue<Result>(name: string, action: () => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + WAIT_MS;
    for (let pause = FIRST_RETRY_MS; performance.now() < deadline; pause *= 2) {
      const holder = this.acquire(name);
      if (holder !== null) return hold(holder, action);
      await delay(Math.min(pause, LAST_RETRY_MS));
    }
    throw new Error('An earlier step has not ended, so this one was not taken.');
  }

  /** Refuses, and does not wait, if another action has the agent: it may be the same one. */
  async take<Result>(agent: string, action: () => Promise<Result>): Promise<Result> {
    const holder = this.acquire(agent);
    if (holder === null) {
      throw new Error('Something else is being sent to that agent, so this was not.');
    }
    return hold(holder, action);
  }

  /** The file that stands for the new holder, or null if the lock is taken. */
  private acquire(name: string): string | null {
    const lock = join(this.folder, name);
    for (const other of attempt(() => fs.readdirSync(lock)) ?? []) {
      if (isHeld(join(lock, other), parseInt(other))) return null;
      release(join(lock, other));
    }
    const holder = `${process.pid}.${randomUUID()}`;
    const claim = join(this.folder, holder);
    fs.mkdirSync(claim, { recursive: true, mode: 0o700 });
    fs.writeFileSync(join(claim, holder), '');
    try {
      // A folder cannot be renamed onto one that holds a file, so only one claim succeeds.
      fs.renameSync(claim, lock);
      return join(lock, holder);
    } catch (error) {
      release(join(claim, holder));
      if (OCCUPIED.includes((error as NodeJS.ErrnoException).code ?? '')) return null;
      throw error;
    }
  }
}

async function hold<Result>(holder: string, action: () => Promise<Result>): Promise<Result> {
  const renew = (): void => attempt(() => fs.utimesSync(holder, new Date(), new Date()));
  const renewal = setInterval(renew, RENEW_MS).unref();
  try {
    return await action();
  } finally {
    clearInterval(renewal);
    release(holder);
  }
}

function release(holder: string): void {
  fs.rmSync(holder, { force: true, recursive: true });
  attempt(() => fs.rmdirSync(join(holder, '..')));
}

function isHeld(holder: string, pid: number): boolean {
  const isFresh = (): boolean => Math.abs(Date.now() - fs.statSync(holder).mtimeMs) < LEASE_MS;
  return attempt(() => process.kill(pid, 0) && isFresh()) ?? false;
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
