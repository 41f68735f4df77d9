// Keeps the state of `pick`, and runs its actions through the API.
import { setTimeout as delay } from 'node:timers/promises';
import type { Call } from '../../model/api';
import type { Board } from '../../model/board';
import { messageOf, plural } from '../../model/wording';
import type { Input } from './keyboard';
import { hasDialog, onInput, type Drawn } from './keys';
import {
  draftKeyOf,
  initialState,
  selectedAgent,
  turnOf,
  typingIn,
  withBoard,
  withTyped,
  type Action,
  type PickState,
} from './state';
import { draw, type Terminal } from './view';

export interface PickerDelegate {
  terminal(): Terminal;
  show(frame: string): void;
  /** The tmux client that `pick` is shown in, if any. */
  client(): Promise<string | undefined>;
  quit(): void;
}

/** A busy board changes many times a second. */
const BETWEEN_BOARDS_MS = 250;
const RETRY_MS = 1000;

export class Picker {
  private state: PickState;
  private drawn: Drawn = { room: 0, overflow: Infinity };
  private replyAskedFor = '';

  constructor(
    private readonly call: Call,
    board: Board,
    private readonly delegate: PickerDelegate,
  ) {
    this.state = initialState(board, performance.now());
  }

  /** What has been typed and not sent. */
  get unsent(): string[] {
    return Object.values(withTyped(this.state)).filter((text) => text.trim() !== '');
  }

  /** Takes each new board, for as long as `isOpen`. */
  async follow(isOpen: () => boolean): Promise<void> {
    let after = '';
    while (isOpen()) {
      let pause = BETWEEN_BOARDS_MS;
      try {
        const { board, digest } = await this.call('nextBoard', { after });
        after = digest;
        this.update(withBoard(this.state, board, performance.now()));
      } catch (error) {
        if (isOpen()) this.update({ notice: messageOf(error) });
        pause = RETRY_MS;
      }
      await delay(pause, undefined, { ref: false });
    }
  }

  /** For the clocks. */
  redraw(): void {
    this.update({});
  }

  /** Also draws again. A new size may uncover text, so it counts as a change. */
  onResize(): void {
    this.update({ openedAt: performance.now() });
  }

  onInput(input: Input): void {
    const { state, action } = onInput(this.state, input, this.drawn, performance.now());
    if (action?.type === 'quit') return this.delegate.quit();
    this.update(state);
    if (action) void this.run(action);
  }

  private update(changes: Partial<PickState>): void {
    this.state = { ...this.state, ...changes };
    const { text, ...drawn } = draw(this.state, this.delegate.terminal(), Date.now());
    this.drawn = drawn;
    this.delegate.show(text);
    this.loadLastReply();
  }

  /** Without it the row's summary is shown, so a failure needs no notice. */
  private loadLastReply(): void {
    const agent = selectedAgent(this.state);
    if (agent === undefined || hasDialog(agent) || turnOf(agent) === this.replyAskedFor) return;
    const turn = (this.replyAskedFor = turnOf(agent));
    if (agent.state !== 'done' && agent.state !== 'idle') return;
    this.call('getLastReply', { id: agent.id }).then(
      ({ text }) => turn === this.replyAskedFor && this.update({ lastReply: { turn, text } }),
      () => undefined,
    );
  }

  private async run(action: Action): Promise<void> {
    const typed = typingIn(this.state);
    const drafts = { ...this.state.drafts, ...(typed && { [draftKeyOf(typed)]: '' }) };
    const changes = await this.perform(action).then(
      (done) => ({ step: null, drafts, ...done }),
      // What was typed is there to send again.
      (error: unknown) => ({ step: typed, notice: messageOf(error) }),
    );
    this.update({ ...changes, isBusy: false, openedAt: performance.now() });
  }

  private async perform(action: Action): Promise<Partial<PickState>> {
    switch (action.type) {
      case 'quit':
        return {};
      case 'jump':
        await this.call('jump', { id: action.id, client: await this.delegate.client() });
        this.delegate.quit();
        return {};
      case 'dismiss': {
        const { length } = await this.call('dismissAll', { ids: action.ids });
        return { notice: `Dismissed ${plural(length, 'agent')}.` };
      }
      case 'answer': {
        const { id, question, answer, confirmed } = action;
        return {
          notice: `Answered: ${await this.call('answer', { id, question, answer, confirmed })}`,
        };
      }
      case 'send':
        return this.send(action);
    }
  }

  private async send(action: Extract<Action, { type: 'send' }>): Promise<Partial<PickState>> {
    const { id, text, confirmed } = action;
    const back = typingIn(this.state);
    const result = await this.call('send', { id, text, confirmed });
    if (result.status === 'sent') return { notice: 'Sent.' };
    if (result.status === 'failed' || back === null) throw new Error(result.message);
    const again = { ...action, confirmed: true };
    return {
      step: { type: 'confirm', agent: back.agent, warning: result.message, action: again, back },
    };
  }
}
