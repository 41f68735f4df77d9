import type { State } from '../../main/model/states';
import type { Dialog, Keys, Kind } from './kind';
import type { Exchange } from './mock/exchange';
import type { MockModel } from './mock/model';
import type { Pane } from './pane';
import type { Step } from './recording';
import type { Scratch } from './scratch';
import { until } from './until';

/** How long a key may go unanswered before it counts as dropped. */
const KEY_MS = 4_000;

/** What a scene acts on: one agent in its pane, and the model behind it. */
export class Stage {
  constructor(
    readonly kind: Kind,
    readonly scratch: Scratch,
    readonly pane: Pane,
    readonly model: MockModel,
    private readonly onStep: (step: Step) => Promise<void>,
  ) {}

  /** To be called only once the scene has its own proof of the state. */
  expect(name: string, state: State, why: string): Promise<void> {
    return this.onStep({ name, state, why });
  }

  /** A check that is no step of its own, and is not recorded. */
  hold(state: State): Promise<void> {
    return this.onStep({ name: '', state, why: '' });
  }

  async press(keys: Keys): Promise<void> {
    for (const key of keys) {
      if (typeof key === 'string') await this.pane.press(key);
      else await this.pane.waitFor(key.shows);
    }
  }

  async type(text: string): Promise<void> {
    await this.pane.paste(text);
    await this.pane.waitFor(text);
  }

  /** Agents drop an Enter that comes hard on a paste, so it is pressed until it has its effect. */
  async enter(effect: string, happened: () => boolean | Promise<boolean>): Promise<void> {
    await until(effect, async () => {
      await this.pane.press('Enter');
      return until(effect, happened, KEY_MS).catch(() => false);
    });
  }

  /** Sends what has been typed. */
  async submit(): Promise<void> {
    const before = this.model.requests;
    await this.enter('the prompt to reach the model', () => this.model.requests > before);
  }

  async prompt(text: string): Promise<Exchange> {
    await this.type(text);
    await this.submit();
    return this.model.next();
  }

  async finish(exchange: Exchange, text: string): Promise<void> {
    exchange.finish(text);
    await this.pane.waitFor(text);
  }

  async answer({ shows, keys }: Omit<Dialog, 'name'>): Promise<void> {
    await this.press(keys);
    await this.pane.waitForNo(shows);
  }
}
