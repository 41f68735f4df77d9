import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Agent, Board, Question } from '../../../main/model/board';
import { installFolder } from '../install';
import type { Kind } from '../kind';
import { CLI } from '../live-board';
import { MockModel } from '../mock/model';
import { Pane } from '../pane';
import { makeScratch, writeFiles, type Scratch } from '../scratch';
import { until } from '../until';

/** One real agent CLI, the model behind it, and Panelight's command line beside it. */
export class Bench {
  /** The tmux session that the checks are about. */
  session = 'shop';

  private constructor(
    readonly kind: Kind,
    readonly scratch: Scratch,
    readonly pane: Pane,
    readonly model: MockModel,
  ) {}

  static async open(kind: Kind): Promise<Bench> {
    const scratch = await makeScratch(installFolder(kind), process.execPath);
    const model = new MockModel(kind.asides);
    const { env = {}, files = {} } = await kind.setup(await model.listen());
    // For the whole tmux server, so that the session which `new` makes has it too.
    Object.assign(scratch.env, env, { PANELIGHT_HOME: join(scratch.root, 'panelight') });
    await writeFiles(scratch.home, {
      ...files,
      '.gitconfig':
        '[user]\nname = Dev\nemail = dev@example.com\n[protocol "file"]\nallow = always\n',
    });
    await writeFiles(scratch.root, {
      'panelight/settings.json': { actions: { commands: { [kind.id]: kind.command } } },
    });
    const pane = new Pane(scratch);
    await pane.open({ cols: 80, rows: 24 }, {});
    return new Bench(kind, scratch, pane, model);
  }

  run(program: string, args: string[], input = '', cwd = this.scratch.project) {
    return execa(program, args, {
      env: this.scratch.env,
      extendEnv: false,
      cwd,
      input,
      reject: false,
    });
  }

  panelight(args: string[], input?: string) {
    return this.run(process.execPath, [CLI, ...args], input);
  }

  async succeeds(args: string[], input?: string): Promise<string> {
    const { exitCode, stdout, stderr } = await this.panelight(args, input);
    assert.equal(exitCode, 0, `${args[0]} failed: ${stderr}`);
    return stdout;
  }

  async refuses(args: string[], reason: RegExp): Promise<void> {
    const { exitCode, stderr } = await this.panelight(args);
    assert.equal(exitCode, 1, `${args[0]} was not refused`);
    assert.match(stderr, reason);
  }

  async row(): Promise<Agent | undefined> {
    const board: Board = JSON.parse(await this.succeeds(['status', '--json']));
    return board.agents.find(
      ({ tmux, state }) =>
        state !== 'closed' &&
        tmux?.session === this.session &&
        tmux.socket.startsWith(this.scratch.root),
    );
  }

  reaches(...states: string[]): Promise<Agent> {
    return until(`the agent to be ${states.join(' or ')}`, async () => {
      const row = await this.row();
      return row && states.includes(row.state) && row;
    });
  }

  dialog(about: string): Promise<Question> {
    return until(`a dialog about "${about}"`, async () => {
      const question = (await this.row())?.question;
      return question?.text.includes(about) && question.options.length > 1 && question;
    });
  }

  async choose({ id, options }: Question, isWanted: (label: string) => boolean): Promise<void> {
    const option = options.findIndex(({ label }) => isWanted(label)) + 1;
    assert.ok(option > 0, `no such option among ${JSON.stringify(options)}`);
    await this.succeeds(['answer', this.session, String(option), '--question', id]);
  }

  async framedScreen(): Promise<string> {
    const { stdout } = await this.run('tmux', ['capture-pane', '-p', '-t', `=${this.session}:`]);
    return stdout.trimEnd().replace(/^/gm, '     | ');
  }

  async dispose(): Promise<void> {
    await this.pane.dispose();
    this.model.dispose();
    await rm(this.scratch.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
