import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Probe } from '../../../main/actions/poll';
import { installFolder } from '../install';
import { LONG_COMMAND, type Keys, type Kind } from '../kind';
import type { Exchange } from '../mock/exchange';
import { MockModel } from '../mock/model';
import { writeFiles, type Scratch } from '../scratch';
import { until } from '../until';

/** How long a key may go unanswered before it counts as dropped. */
const KEY_MS = 4_000;

export async function tmux({ env, home }: Scratch, ...args: string[]): Promise<string> {
  return (await execa('tmux', args, { env, extendEnv: false, cwd: home })).stdout;
}

/** One real agent CLI in a window of the session `shop`, with a mock model of its own. */
export class RealAgent {
  readonly model: MockModel;
  pane = '';

  constructor(
    readonly kind: Kind,
    readonly scratch: Scratch,
  ) {
    this.model = new MockModel(kind.asides);
  }

  async start(): Promise<void> {
    const { kind, scratch } = this;
    const { env = {}, files = {} } = await kind.setup(await this.model.listen());
    await writeFiles(scratch.home, files);
    const PATH = `${join(installFolder(kind), 'node_modules/.bin')}:${scratch.env.PATH}`;
    const variables = Object.entries({ ...env, PATH, HOME: scratch.home }).map(
      ([name, value]) => `${name}=${value}`,
    );
    this.pane = await tmux(
      scratch,
      ...['new-window', '-dPF', '#{pane_id}', '-t', '=shop:', '-c', scratch.project],
      ...['env', ...variables, ...kind.command.split(' ')],
    );
    for (const { shows, keys } of kind.startup ?? []) {
      await this.waitFor(shows);
      await this.pressUntil(`"${shows}" to go`, keys, async () => !(await this.shows(shows)));
    }
    await this.waitFor(kind.ready);
  }

  screen(): Promise<string> {
    return tmux(this.scratch, 'capture-pane', '-p', '-t', this.pane);
  }

  async prompt(text: string): Promise<Exchange> {
    const { model } = this;
    const before = model.requests;
    await tmux(this.scratch, 'send-keys', '-l', '-t', this.pane, text);
    await this.waitFor(text);
    await this.pressUntil(
      'the prompt to reach the model',
      ['Enter'],
      () => model.requests > before,
    );
    return model.next();
  }

  /** Starts a turn. The function that it gives has the agent ask to make this file. */
  async work(file: string): Promise<() => Promise<void>> {
    const exchange = await this.prompt(`make ${file}`);
    return () => this.askToRun(exchange, `touch ${file}`);
  }

  async askToRun(exchange: Exchange, command: string): Promise<void> {
    const quoted = JSON.stringify(command).slice(1, -1);
    exchange.call(JSON.parse(JSON.stringify(this.kind.shell.call).replace(LONG_COMMAND, quoted)));
    await until(`the dialog of ${this.kind.id}`, () => this.isAsking());
  }

  isAsking(): Promise<boolean> {
    return this.shows(this.kind.shell.asks!.shows);
  }

  hasMade(file: string): boolean {
    return existsSync(join(this.scratch.project, file));
  }

  private async shows(text: string): Promise<boolean> {
    return (await this.screen()).includes(text);
  }

  async waitFor(text: string): Promise<void> {
    await until(`"${text}" on the screen`, () => this.shows(text));
  }

  /** Agents drop a key that comes hard on a dialog or on other keys, so these may be repeated. */
  private async pressUntil(effect: string, keys: Keys, happened: Probe<boolean>): Promise<void> {
    const soon = (probe: Probe<boolean>) => until(effect, probe, KEY_MS).catch(() => false);
    await until(effect, async () => {
      for (const key of keys) {
        if (typeof key === 'string') await tmux(this.scratch, 'send-keys', '-t', this.pane, key);
        else if (!(await soon(() => this.shows(key.shows)))) return false;
      }
      return soon(happened);
    });
  }
}
