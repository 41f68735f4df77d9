import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../../main/model/board';
import { startNtfy } from '../../support/ntfy';
import { Bench } from '../actions/bench';
import { LONG_COMMAND, type Kind } from '../kind';
import { trustingClaude } from '../kinds/claude';
import { CLI } from '../live-board';
import { writeFiles } from '../scratch';
import { until } from '../until';

const NAME = 'wrap';
const TOPIC = 'a-topic-that-is-long-enough-to-keep';
const TASK = 'Add gift wrap';
const SLOW_MS = 120_000;
/** What `LONG_COMMAND` runs. It needs the ignored file that the set-up makes. */
const WORK = 'cp colour.local wrap.txt && git add wrap.txt && git commit -qm "Add gift wrap"\n';
const GOES_ON = /^(?:Yes|Trust)/;

/** One task, from `new` to `finish`. Each step starts where the one before it ended. */
export class Life {
  private watch: ChildProcess | null = null;
  private before: Agent | null = null;

  private constructor(
    readonly bench: Bench,
    private readonly ntfy: Awaited<ReturnType<typeof startNtfy>>,
  ) {}

  static async open(kind: Kind): Promise<Life> {
    const bench = await Bench.open(kind);
    const { root, home, project } = bench.scratch;
    if (kind.id === 'claude') {
      const { files = {} } = await trustingClaude(project, join(home, NAME)).setup('');
      await writeFiles(home, files);
    }
    const life = new Life(bench, await startNtfy(root));
    bench.session = NAME;
    await writeFiles(project, { 'test.sh': WORK, '.gitignore': '*.local\n', 'env.local': 'red\n' });
    await life.sh('git add -A && git commit -qm Start');
    const setup = { path: project, copy: ['env.local'], setup: 'cp env.local colour.local' };
    await writeFiles(root, {
      'panelight/settings.json': {
        actions: { commands: { [kind.id]: kind.command }, repositories: [setup] },
        phone: { server: life.ntfy.url, topic: TOPIC, afterMinutes: 0, showsText: true },
      },
    });
    const { env } = bench.scratch;
    life.watch = spawn(process.execPath, [CLI, 'watch', '--json', '--notify'], {
      env,
      stdio: 'ignore',
    });
    return life;
  }

  steps(): [string, () => Promise<void>][] {
    return [
      ['new sets a worktree up and starts the agent', () => this.start()],
      ['a request reaches the phone, and is answered', () => this.request()],
      ['send --print gives the reply', () => this.ask('Which colour is it?', 'It is red.')],
      ['diff lists the commit that a shell command made', () => this.diff()],
      ['resume --all brings it back after its server is killed', () => this.resume()],
      ['it still has its conversation', () => this.ask('Is that all?', 'That is all.')],
      ['finish --merge leaves the work and nothing else', () => this.finish()],
    ];
  }

  async dispose(): Promise<void> {
    if (this.watch?.kill()) await once(this.watch, 'close');
    await this.ntfy.stop();
    // The bench expects a server to end, and finishing the task has ended the last one.
    await this.bench.run('tmux', ['new-session', '-d']);
    await this.bench.dispose();
  }

  private async sh(line: string): Promise<string> {
    const { exitCode, stdout, stderr } = await this.bench.run('sh', ['-c', line]);
    assert.equal(exitCode, 0, stderr);
    return stdout;
  }

  /** As the person would, for a dialog such as the one about trusting the folder. */
  private async acceptDialogsUntil(what: string, isOver: (row?: Agent) => unknown): Promise<void> {
    const answered = new Set<string>();
    const step = async () => {
      const row = await this.bench.row();
      if (row?.question?.options.length && !answered.has(row.question.id)) {
        await this.bench.choose(row.question, (label) => GOES_ON.test(label));
        answered.add(row.question.id);
      }
      return isOver(row);
    };
    await until(what, step, SLOW_MS);
  }

  private async start(): Promise<void> {
    const { bench } = this;
    let isOver = false;
    const running = bench.panelight(['new', TASK, '--name', NAME, '--kind', bench.kind.id]);
    void running.then(() => (isOver = true));
    await this.acceptDialogsUntil('`new` to end', () => isOver);
    const { exitCode, stderr } = await running;
    assert.equal(exitCode, 0, stderr);
  }

  private async request(): Promise<void> {
    const { bench, ntfy } = this;
    (await bench.model.next()).call(bench.kind.shell.call);
    const { id } = await bench.dialog(LONG_COMMAND);
    await until('the alert on the phone', async () =>
      (await ntfy.messages(TOPIC)).some(({ message }) => message.includes(LONG_COMMAND)),
    );
    await bench.succeeds(['answer', NAME, 'allow', '--question', id, '--yes']);
    (await bench.model.next()).finish('It is wrapped.');
    await bench.reaches('done', 'idle');
  }

  private async ask(question: string, reply: string): Promise<void> {
    const { bench } = this;
    const printed = bench.succeeds(['send', NAME, question, '--print']);
    const answer = async () => {
      const exchange = await bench.model.next();
      assert.ok(
        JSON.stringify(exchange.body).includes('It is wrapped.'),
        'the first turn is known',
      );
      exchange.finish(reply);
    };
    assert.equal((await Promise.all([printed, answer()]))[0], reply);
  }

  private async diff(): Promise<void> {
    const { base, files } = JSON.parse(await this.bench.succeeds(['diff', NAME, '--json']));
    assert.equal(base, await this.sh('git rev-parse HEAD'));
    assert.deepEqual(files, [{ path: 'wrap.txt', status: 'added', added: 1, removed: 0 }]);
  }

  private async resume(): Promise<void> {
    const { bench } = this;
    const before = (this.before = await bench.reaches('done', 'idle'));
    const facts = join(bench.scratch.root, 'panelight/facts.json');
    await until(
      'its command to be stored',
      () => JSON.parse(readFileSync(facts, 'utf8')).cards[before.id].launch,
    );
    await this.sh('tmux kill-server');
    await until('the offer, and nothing else', async () => {
      const agents = await this.agents();
      return agents.length === 1 && agents[0]?.interrupted;
    });
    assert.match(await bench.succeeds(['resume', '--all', '--yes']), /^Resumed /);
    assert.match(await bench.succeeds(['resume', '--all', '--yes']), /^No agent/);
    await this.acceptDialogsUntil(
      'its conversation',
      (row) =>
        row?.conversation === before.conversation && ['idle', 'done', 'new'].includes(row.state),
    );
    // Gemini CLI takes a prompt before it has loaded the conversation.
    await until('its last reply', async () => (await bench.framedScreen()).includes('It is red.'));
    const places = (await this.agents()).map(({ cwd, tmux }) => [cwd, tmux?.session, tmux?.window]);
    assert.deepEqual(places, [[before.cwd, NAME, before.tmux?.window]]);
  }

  private async finish(): Promise<void> {
    const { bench } = this;
    assert.match(
      await bench.succeeds(['finish', NAME, '--merge', '--yes']),
      /ignored +colour\.local/,
    );
    const left = 'cat wrap.txt; git status --short; git branch; git worktree list | wc -l | xargs';
    assert.equal(await this.sh(left), 'red\n* main\n1');
    assert.equal(existsSync(this.before?.cwd ?? '/'), false);
    assert.equal((await bench.run('tmux', ['list-sessions'])).stdout, '');
    await until('an empty board', async () => (await this.agents()).length === 0);
  }

  /** Where processes cannot be hidden, the board also lists the agents of whoever runs the rig. */
  private async agents(): Promise<Agent[]> {
    const { agents } = JSON.parse(await this.bench.succeeds(['status', '--json']));
    return agents.filter(({ cwd }: Agent) => cwd?.startsWith(this.bench.scratch.root));
  }
}
