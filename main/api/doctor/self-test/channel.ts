// How the command and the app that it starts talk during a self-test: two files in the demo's home.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Progress } from '../../../model/self-test';
import type { Home } from '../../../store/home';

export interface Plan {
  /** A person is there to click, and to answer what the system asks. */
  isAttended: boolean;
  /** From `rememberFront`: the window in which that person ran the command. */
  ownWindow: string | null;
}

const LAST_LINE = 'finished';

export class SelfTestChannel {
  /** Whether `take` has come to the end of a whole run. */
  isFinished = false;
  private readonly planFile: string;
  private readonly progressFile: string;
  private taken = 0;

  constructor(private readonly home: Pick<Home, 'settings' | 'isDemo'>) {
    this.planFile = join(dirname(home.settings), 'self-test.json');
    this.progressFile = join(dirname(home.settings), 'self-test-progress.jsonl');
  }

  request(plan: Plan): void {
    writeFileSync(this.progressFile, '');
    writeFileSync(this.planFile, JSON.stringify(plan));
  }

  /** Null unless this home was made for a self-test. */
  requested(): Plan | null {
    if (!this.home.isDemo || !existsSync(this.planFile)) return null;
    return JSON.parse(readFileSync(this.planFile, 'utf8')) as Plan;
  }

  send(progress: Progress): void {
    appendFileSync(this.progressFile, `${JSON.stringify(progress)}\n`);
  }

  finish(): void {
    appendFileSync(this.progressFile, `${LAST_LINE}\n`);
  }

  /** What was sent since the last call. The folder goes if the tmux server ends early. */
  take(): Progress[] {
    if (!existsSync(this.progressFile)) return [];
    const lines = readFileSync(this.progressFile, 'utf8').split('\n').slice(this.taken, -1);
    this.taken += lines.length;
    this.isFinished ||= lines.includes(LAST_LINE);
    return lines.filter((line) => line !== LAST_LINE).map((line) => JSON.parse(line) as Progress);
  }
}
