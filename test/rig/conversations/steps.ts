import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../../main/model/board';
import type { Question } from '../../../main/model/question';
import { until } from '../until';
import type { Bench } from './bench';

const START_MS = 90_000;
/** Claude Code puts a key that comes just as its dialog opens into the input box,
 * and shows no sign of when that ends. */
const OPENING_MS = 700;

export const linesOf = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at + 1)).join('\n');

export const longCommand = (name: string) => linesOf(47, (at) => `touch ${name}-${at}`);

/** The steps that the checks of requests share. */
export class Steps {
  private lastId = '';
  private askedAt = 0;

  constructor(private readonly bench: Bench) {}

  async start(dialogs = this.bench.kind.startup ?? []): Promise<void> {
    const { bench } = this;
    const { kind, pane } = bench;
    await pane.waitFor('dev:~/shop$');
    await pane.paste(`clear; ${kind.command}`);
    await pane.press('Enter');
    for (const dialog of dialogs) {
      await until(dialog.name, () => pane.shows(dialog.shows), START_MS);
      await bench.approve(dialog);
    }
    await until('the prompt', () => pane.shows(kind.ready), START_MS);
  }

  /** The next request on the board, once it fits. */
  async asked(fits: (question: Question) => unknown = ({ body }) => body) {
    const isNext = ({ state, question }: Agent) =>
      state === 'blocked' && question && question.id !== this.lastId && fits(question);
    const agent = await this.bench.row('the request', isNext);
    this.lastId = agent.question!.id;
    this.askedAt = Date.now();
    return { agent, question: agent.question! };
  }

  async askedToRun(command: string) {
    const asked = await this.asked(({ body, options }) => body && options.length > 0);
    assert.equal(asked.question.body?.form === 'command' && asked.question.body.command, command);
    assert.equal(asked.question.complete, true);
    assert.ok(asked.question.text.endsWith(command));
    return asked;
  }

  async answer({ agent, question }: { agent: Agent; question: Question }, ...words: string[]) {
    const isByKeys = !question.hasChannel;
    await until(
      'the dialog to take keys',
      () => !isByKeys || Date.now() - this.askedAt > OPENING_MS,
    );
    return this.bench.cli('answer', agent.id, ...words, '--question', question.id);
  }

  /** Ends the turn. Gives all that the model was sent for it. */
  async finish(reply: string): Promise<string> {
    const exchange = await this.bench.request();
    exchange.finish(reply);
    await this.bench.row(
      'the end of the turn',
      (one) => one.state === 'done' && one.summary === reply,
    );
    return JSON.stringify(exchange.body);
  }

  made(name: string): boolean {
    return existsSync(join(this.bench.scratch.project, name));
  }
}
