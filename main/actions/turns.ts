// One action at a time on an agent, among all of Panelight's processes.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const RETRY_MS = 25;

class Taken extends Error {}

export class Turns {
  constructor(private readonly folder: string) {}

  /** Waits for its turn, for steps that must each happen, one after the other. */
  async queue<Result>(name: string, action: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await this.take(name, action);
      } catch (error) {
        if (!(error instanceof Taken)) throw error;
        await delay(RETRY_MS);
      }
    }
  }

  /** Refuses, and does not wait, if another action has the agent: it may be the same one. */
  async take<Result>(agent: string, action: () => Promise<Result>): Promise<Result> {
    const lock = join(this.folder, agent);
    const holder = `${process.pid}.${randomUUID()}`;
    const claim = join(this.folder, holder);
    mkdirSync(claim, { recursive: true, mode: 0o700 });
    writeFileSync(join(claim, holder), '');
    for (const other of attempt(() => readdirSync(lock)) ?? []) {
      if (!isAlive(parseInt(other))) release(lock, other);
    }
    try {
      // A folder cannot be renamed onto one that holds a file, so only one claim succeeds.
      renameSync(claim, lock);
    } catch (cause) {
      release(claim, holder);
      throw new Taken('Something else is being sent to that agent, so this was not.', { cause });
    }
    try {
      return await action();
    } finally {
      release(lock, holder);
    }
  }
}

function release(lock: string, holder: string): void {
  rmSync(join(lock, holder), { force: true });
  attempt(() => rmdirSync(lock));
}

function isAlive(pid: number): boolean {
  return attempt(() => process.kill(pid, 0)) ?? false;
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
