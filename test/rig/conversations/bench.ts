import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { EMPTY_BOARD, type Agent, type Board } from '../../../main/model/board';
import { installFolder } from '../install';
import type { Dialog, Kind } from '../kind';
import { kindById } from '../kinds';
import { trustingClaude } from '../kinds/claude';
import { CLI } from '../live-board';
import type { Exchange } from '../mock/exchange';
import { MockModel, TITLE, type Aside } from '../mock/model';
import { Pane } from '../pane';
import { makeScratch, writeFiles, type Scratch } from '../scratch';
import { Stage } from '../stage';
import { until } from '../until';
import { WAYS, type Way } from './ways';

const KEY_MS = 10_000;
const SLOW_MS = 100_000;

/** One kind of agent, a mock model, a private tmux server, and `panelight watch` beside them. */
export class Bench {
  readonly way: Way;
  readonly pane: Pane;
  readonly model: MockModel;
  readonly stage: Stage;
  /** What the mock answers when asked to name a conversation. */
  title = TITLE;
  board: Board = EMPTY_BOARD;
  agents: Agent[] = [];
  /** Each need that a board has shown, as its state and its request's id. */
  readonly needs = new Set<string>();
  agentEnv: Record<string, string> = {};
  private watch: ChildProcess | null = null;
  private readonly started: ChildProcess[] = [];

  private constructor(
    readonly kind: Kind,
    readonly scratch: Scratch,
    private readonly withSqlite: string,
  ) {
    const titled = (answer: string) => answer.replace(TITLE, this.title);
    const asides = [...(kind.asides ?? []), { answer: TITLE }].map(({ when, answer }: Aside) => ({
      when,
      get answer() {
        return titled(answer);
      },
    }));
    this.way = WAYS[kind.id]!;
    this.pane = new Pane(scratch);
    this.model = new MockModel(asides);
    this.stage = new Stage(kind, scratch, this.pane, this.model, async () => {});
  }

  static async open(
    id: string,
    withSqlite: string,
    size = { cols: 100, rows: 30 },
  ): Promise<Bench> {
    const scratch = await makeScratch(installFolder(kindById(id)), process.execPath);
    const kind = id === 'claude' ? trustingClaude(scratch.project) : kindById(id);
    const bench = new Bench(kind, scratch, withSqlite);
    const { env = {}, files = {} } = await kind.setup(await bench.model.listen());
    // Every agent has this label, so a child inherits it.
    bench.agentEnv = { ...env, TA_LABEL: 'inherited' };
    await writeFiles(bench.scratch.home, files);
    await bench.pane.open(size, bench.agentEnv);
    bench.startWatch();
    return bench;
  }

  /** The watch of Claude Code and Codex runs on plain Node.js. */
  get runtime(): string {
    return this.kind.id === 'opencode' ? this.withSqlite : process.execPath;
  }

  async cli(...args: string[]): Promise<string> {
    return (await execa(this.runtime, [CLI, ...args], this.options)).stdout;
  }

  async json(...args: string[]) {
    return JSON.parse(await this.cli(...args, '--json'));
  }

  /** On the app's runtime, and with nothing that the watch has remembered. */
  async jsonAfresh(...args: string[]) {
    const env = { ...this.options.env, PANELIGHT_HOME: join(this.scratch.root, 'afresh') };
    const options = { ...this.options, env };
    return JSON.parse((await execa(this.withSqlite, [CLI, ...args, '--json'], options)).stdout);
  }

  async tmux(...args: string[]): Promise<string> {
    return (await execa('tmux', args, { env: this.scratch.env, extendEnv: false })).stdout;
  }

  /** Opens a window with a shell like the first, and makes it the one that `pane` acts on. */
  async newWindow(): Promise<void> {
    const variables = Object.entries(this.agentEnv).map((entry) => entry.join('='));
    const shell = ['env', 'PS1=dev:\\w$ ', ...variables, 'bash', '--noprofile', '--norc'];
    await this.tmux('new-window', '-c', this.scratch.project, ...shell);
  }

  /** Runs a command outside tmux. */
  start(command: string, env: Record<string, string>, cwd = this.scratch.project): void {
    const all = { ...this.scratch.env, ...this.agentEnv, ...env };
    this.started.push(spawn('sh', ['-c', `exec ${command}`], { cwd, env: all, stdio: 'ignore' }));
  }

  /** The next request to the model. An agent's first can take a minute on a busy machine. */
  request(): Promise<Exchange> {
    return until('a request to the model', () => this.model.next().catch(() => null), SLOW_MS);
  }

  async prompt(text: string): Promise<Exchange> {
    await this.stage.type(text);
    const before = this.model.requests;
    const reached = () => this.model.requests > before;
    const enter = () => this.stage.enter('the model', reached).then(reached, reached);
    await until('the prompt to reach the model', enter, SLOW_MS);
    return this.request();
  }

  /** Claude Code drops a key that comes just as its dialog opens. */
  async approve({ shows, keys }: Omit<Dialog, 'name'>): Promise<void> {
    // A hook or a record can tell of a dialog before it is drawn.
    await this.pane.waitFor(shows);
    const gone = async () => !(await this.pane.shows(shows));
    const soon = (probe: () => Promise<boolean>) =>
      until('a key to have its effect', probe, KEY_MS).catch(() => false);
    const press = async () => {
      if (await gone()) return true;
      // Where the cursor is already on the choice, only the last key is left to press.
      const chosen = keys.at(-2);
      const isChosen = typeof chosen === 'object' && (await this.pane.shows(chosen.shows));
      for (const key of isChosen ? keys.slice(-1) : keys) {
        if (typeof key === 'string') await this.pane.press(key);
        else if (!(await soon(() => this.pane.shows(key.shows)))) return false;
      }
      return soon(gone);
    };
    await until(`"${shows}" to leave the screen`, press, SLOW_MS);
  }

  row(what: string, fits: (agent: Agent) => unknown): Promise<Agent> {
    return until(what, () => this.agents.find(fits));
  }

  async restartWatch(): Promise<void> {
    await this.stopWatch();
    this.agents = [];
    this.startWatch();
  }

  async describe(): Promise<string> {
    const rows = this.agents.map((agent) => JSON.stringify(agent));
    return [(await this.pane.screen()).trimEnd(), ...rows].join('\n').replace(/^/gm, '     | ');
  }

  async dispose(): Promise<void> {
    await this.stopWatch();
    for (const child of this.started) child.kill('SIGKILL');
    await this.pane.dispose();
    this.model.dispose();
    await rm(this.scratch.root, { recursive: true, force: true, maxRetries: 5 });
  }

  private get options() {
    const { env, root } = this.scratch;
    const own = { PANELIGHT_HOME: join(root, 'panelight'), ELECTRON_RUN_AS_NODE: '1' };
    return { env: { ...env, ...own }, extendEnv: false };
  }

  startWatch(): void {
    const { env } = this.options;
    const watch = spawn(this.runtime, [CLI, 'watch', '--json'], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    // Where processes cannot be hidden, the board also lists the agents of whoever runs the rig.
    const isOurs = ({ cwd }: Agent) => cwd?.startsWith(this.scratch.root);
    createInterface(watch.stdout).on('line', (line) => {
      this.board = JSON.parse(line);
      this.agents = this.board.agents.filter(isOurs);
      for (const { id, state, question } of this.agents) {
        if (this.board.queue.includes(id)) this.needs.add(`${state} ${question?.id ?? ''}`);
      }
    });
    this.watch = watch;
  }

  async stopWatch(signal?: NodeJS.Signals): Promise<void> {
    if (this.watch?.kill(signal)) await once(this.watch, 'close');
  }
}
