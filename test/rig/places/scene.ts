import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Agent, Place } from '../../../main/model/board';
import { startDesktop, type Desktop } from '../../support/desktop';
import type { Bench } from '../conversations/bench';
import { LONG_COMMAND } from '../kind';
import { CLI } from '../live-board';
import type { Exchange } from '../mock/exchange';
import { writeFiles } from '../scratch';
import { until } from '../until';

export const PROMPT = 'run the tests';
const REPLY = 'All tests pass.';
const KEY_MS = 4000;
const RECENT_INPUT_MS = 25_000;
const BOARD_MS = 40_000;

/** The steps that the checks of all places share. */
export class Scene {
  private desktop: Desktop | null = null;
  private readonly started: ChildProcess[] = [];

  constructor(readonly bench: Bench) {}

  get open(): Agent[] {
    return this.bench.agents.filter(({ closedAt }) => closedAt === null);
  }

  /** The command that starts the agent on a turn. */
  get command(): string {
    return `${this.bench.kind.command} '${PROMPT}'`;
  }

  /** Answers, in the pane, the dialogs that come only at the first start. */
  async passFirstStart(): Promise<void> {
    const { bench } = this;
    const { kind, pane, stage, scratch } = bench;
    await writeFiles(scratch.project, { 'test.sh': 'echo passed\n' });
    await this.type(kind.command);
    for (const dialog of kind.startup ?? []) {
      await pane.waitFor(dialog.shows);
      await bench.approve(dialog);
    }
    await pane.waitFor(kind.ready);
    await stage.type(kind.quit);
    await stage.enter('the agent to quit', () => this.isAtShell());
    await until('its row to close', () => this.open.length === 0, BOARD_MS);
  }

  /** Runs a command in the pane's shell. */
  async type(command: string): Promise<void> {
    const { pane } = this.bench;
    await pane.waitFor('dev:~/shop$');
    await pane.paste(`clear; ${command}`);
    await pane.press('Enter');
  }

  /** Runs a command outside tmux, with the agent's variables. */
  spawn(argv: string[], extraEnv = {}): ChildProcess {
    const { scratch, agentEnv } = this.bench;
    const env = { ...scratch.env, ...agentEnv, ...extraEnv };
    const child = spawn(argv[0], argv.slice(1), { cwd: scratch.project, env });
    child.stderr.resume();
    this.started.push(child);
    return child;
  }

  /** Starts the agent on a turn, on a terminal with no window, under a shell that outlives it. */
  openTab(flags = ''): ChildProcess & { output(): string } {
    const line = `stty rows 30 cols 100; trap : INT; ${this.command} ${flags}; sleep 999`;
    const tab = this.spawn(['script', '-qc', line, '/dev/null'], { TERM: 'xterm-256color' });
    let output = '';
    tab.stdout!.on('data', (text) => (output += text));
    return Object.assign(tab, { output: () => output });
  }

  async untilNoRecentInput(pid: number): Promise<void> {
    const isPast = () => Date.now() - statSync(`/proc/${pid}/fd/0`).atimeMs > RECENT_INPUT_MS;
    await until('its last input to be long past', isPast, BOARD_MS);
  }

  async startDesktop(): Promise<Desktop> {
    return (this.desktop = await startDesktop('none'));
  }

  /** Runs a command as from the desktop, if there is one. */
  async panelight(...args: string[]): Promise<string> {
    const { env, root } = this.bench.scratch;
    const own = { PANELIGHT_HOME: join(root, 'panelight'), TERMINAL: 'xterm' };
    const options = {
      env: { ...env, ...own, DISPLAY: this.desktop?.env.DISPLAY },
      extendEnv: false,
    };
    return (await execa(process.execPath, [CLI, ...args], options)).stdout;
  }

  /** Waits until the board has one open row, in that place and state. */
  only(place: Place, state: string, fits: (row: Agent) => unknown = () => true): Promise<Agent> {
    const probe = () => {
      const [row, another] = this.open;
      return row?.place === place && row.state === state && !another && fits(row) && row;
    };
    return until(`one row, ${state} in ${place}`, probe, BOARD_MS);
  }

  /** Has the model ask to run a command, and waits for the request to show on the board. */
  async ask(place: Place, exchange: Exchange): Promise<Agent> {
    exchange.call(this.bench.kind.shell.call);
    const row = await this.only(place, 'blocked', ({ question }) =>
      question?.text.includes(LONG_COMMAND),
    );
    assert.equal(row.headless, place !== 'tmux');
    assert.deepEqual(this.bench.board.queue, [row.id]);
    return row;
  }

  /** From the start of a turn to its request. */
  async untilAsked(place: Place): Promise<Agent> {
    const exchange = await this.bench.request();
    await this.only(place, 'working');
    return this.ask(place, exchange);
  }

  /** Presses the key that allows the request until the agent goes on, as it may drop the first. */
  async allow(press: (key: string) => Promise<unknown>): Promise<void> {
    const { model, kind } = this.bench;
    const before = model.requests;
    await until('the agent to go on', async () => {
      await press(String(kind.shell.asks?.keys[0]));
      return until('a request', () => model.requests > before, KEY_MS).catch(() => false);
    });
  }

  /** Ends the turn, which must be `done` on the same row until it is dismissed. */
  async finish({ id }: Agent, place: Place): Promise<void> {
    const exchange = await this.bench.request();
    await this.only(place, 'working');
    exchange.finish(REPLY);
    const row = await this.only(place, 'done', ({ summary }) => summary?.includes(REPLY));
    assert.equal(row.id, id);
    assert.equal(JSON.parse(await this.panelight('last', id, '--json')).text, REPLY);
    await this.panelight('dismiss', id);
    await this.only(place, 'idle');
  }

  async dispose(): Promise<void> {
    for (const child of this.started) child.kill('SIGKILL');
    await this.desktop?.stop();
  }

  private async isAtShell(): Promise<boolean> {
    return (await this.bench.pane.format('#{pane_current_command}')) === 'bash';
  }
}
