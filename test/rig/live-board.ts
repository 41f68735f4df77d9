import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { Agent, Board } from '../../main/model/board';
import { isNeedy, type State } from '../../main/model/states';
import type { Scratch } from './scratch';
import { until } from './until';

export const CLI = join(import.meta.dirname, '../../dist/cli.js');

const REACH_MS = 15_000;

/** Two sweeps at the default interval: a state left over from the last step does not pass. */
const HOLD_MS = 2_200;

/** The board of a `panelight watch` that runs, with default settings, beside one agent. */
export class LiveBoard {
  private readonly watch;
  private readonly ended: Promise<unknown>;
  private stderr = '';
  private agents: Agent[] = [];
  /** Each state that the board has shown since the last check, starting with the one it had. */
  private trail: string[] = ['no row'];

  constructor(
    private readonly kind: string,
    private readonly scratch: Scratch,
  ) {
    const { root, env } = scratch;
    this.watch = spawn(process.execPath, [CLI, 'watch', '--json'], {
      env: { ...env, PANELIGHT_HOME: join(root, 'panelight') },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.ended = once(this.watch, 'close');
    this.watch.stderr.on('data', (chunk) => (this.stderr += chunk));
    createInterface(this.watch.stdout).on('line', (line) => this.take(JSON.parse(line)));
  }

  /** Resolves to what is wrong, or to null when the board reaches the state and stays in it. */
  async check(expected: State): Promise<string | null> {
    const settled = () => this.trail.at(-1) === expected || this.watch.exitCode !== null;
    const reached = await until(expected, settled, REACH_MS).catch(() => false);
    const arrival = this.trail.length;
    if (reached) await delay(HOLD_MS);
    const trail = this.trail;
    this.trail = trail.slice(-1);

    if (this.watch.exitCode !== null)
      return `watch has ended: ${this.stderr.trim().split('\n')[0]}`;
    // A state that calls for a person is a false alarm, however briefly it shows.
    const falseAlarm = trail
      .slice(1)
      .some((state) => state !== expected && isNeedy(state as State));
    if (reached && trail.length === arrival && !falseAlarm) return null;
    return `the board showed ${trail.join(' → ')}`;
  }

  async dispose(): Promise<void> {
    this.watch.kill();
    await this.ended;
  }

  private isOurs({ cwd, tmux }: Agent): boolean {
    return [cwd, tmux?.socket].some((path) => path?.startsWith(this.scratch.root));
  }

  private take(board: Board): void {
    // Where processes cannot be hidden, the board also lists the agents of whoever runs the rig.
    const known = new Set(this.agents.map(({ id }) => id));
    this.agents = board.agents.filter((agent) => known.has(agent.id) || this.isOurs(agent));
    const open = this.agents.filter(({ state }) => state !== 'closed');
    const rows = open.length > 0 ? open : this.agents.slice(-1);
    const shown = rows.map(({ kind, state }) => (kind === this.kind ? state : `${kind} ${state}`));
    const state = shown.join(' + ') || 'no row';
    if (state !== this.trail.at(-1)) this.trail.push(state);
  }
}
