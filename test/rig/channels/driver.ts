// The steps that the checks of both kinds are made of.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../../main/model/board';
import type { Bench } from '../conversations/bench';
import type { Exchange } from '../mock/exchange';
import { until } from '../until';

export type Check = [name: string, run: () => Promise<void>];

/** `core` is what `--short` runs. */
export interface Checks {
  core: Check[];
  more: Check[];
}

const numbered = (count: number, line: (n: number) => string): string[] =>
  Array.from({ length: count }, (_, at) => line(at + 1));

/** 47 lines, with each kind of quote. It creates the file `long`. */
export const LONG_COMMAND = [
  ...numbered(45, (n) => `echo step ${n}`),
  `echo "it's $HOME" '\\' \`true\``,
  'touch long',
].join('\n');

export const LONG_FILE = numbered(140, (n) => `export const price${n} = ${n}0;`);

export const LONG_REPLY = `All is done.\n\n${numbered(90, (n) => `- Part ${n} is checked.`).join('\n')}`;

/** Follows one agent on the board of a running `panelight watch`. */
export class Driver {
  id = '';

  constructor(readonly bench: Bench) {}

  /** Starts an agent in the current pane, and follows it from here on. */
  async launch(command: string, dialogs: typeof this.bench.kind.startup = []): Promise<void> {
    const { pane, kind } = this.bench;
    await pane.waitFor('dev:~/shop$');
    await this.adopt(async () => {
      await pane.paste(`clear; ${command}`);
      await pane.press('Enter');
      for (const dialog of dialogs) {
        await pane.waitFor(dialog.shows);
        await this.bench.approve(dialog);
      }
      await pane.waitFor(kind.ready);
    });
  }

  /** Starts an agent on a terminal of its own, whose screen and title Panelight cannot read. */
  launchOutsideTmux(command: string): Promise<void> {
    const onTerminal = `python3 ${join(import.meta.dirname, 'terminal.py')} ${command}`;
    return this.adopt(async () => this.bench.start(onTerminal, { TERM: 'xterm-256color' }));
  }

  async slash(command: string): Promise<void> {
    const { stage, pane } = this.bench;
    await stage.type(command);
    await stage.enter(command, async () => !(await pane.shows(command)));
  }

  async quit(): Promise<void> {
    const { stage, pane, kind } = this.bench;
    await stage.type(kind.quit);
    await stage.enter('the shell', () => pane.shows('dev:~/shop$'));
    await this.row('its end', ({ state }) => state === 'closed');
  }

  row(what: string, fits: (agent: Agent) => unknown): Promise<Agent> {
    return this.bench.row(what, (agent) => agent.id === this.id && fits(agent));
  }

  /** Waits for a whole request from the agent's own records that holds `words`. */
  async asked(words: string): Promise<NonNullable<Agent['question']>> {
    const { question } = await this.row(
      `a whole request with "${words}"`,
      ({ state, question }) =>
        state === 'blocked' && question?.complete && JSON.stringify(question.body).includes(words),
    );
    return question!;
  }

  answer({ id }: { id: string }, ...words: string[]): Promise<string> {
    return this.bench.cli('answer', this.id, ...words, '--question', id);
  }

  /** The next request to the model, which must hold all of `words`. */
  async modelReads(...words: string[]): Promise<Exchange> {
    const exchange = await this.bench.request();
    const sent = JSON.stringify(exchange.body);
    for (const word of words) assert(sent.includes(word), `the model was not told "${word}"`);
    return exchange;
  }

  async finish(exchange: Exchange, reply: string): Promise<Agent> {
    exchange.finish(reply);
    const summary = reply.split('\n')[0];
    return this.row(`"${summary}"`, (row) => row.state === 'done' && row.summary === summary);
  }

  has(file: string): boolean {
    return existsSync(join(this.bench.scratch.project, file));
  }

  async made(file: string): Promise<void> {
    await until(`the file ${file}`, () => this.has(file));
  }

  private async adopt(start: () => Promise<void>): Promise<void> {
    const known = this.bench.agents.map(({ id }) => id);
    await start();
    this.id = (await this.bench.row('a new row', ({ id }) => !known.includes(id))).id;
  }
}
