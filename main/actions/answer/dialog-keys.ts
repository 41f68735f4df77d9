// Works through a dialog that takes several keys. Each key is chosen from the screen that the one
// before it left, and is sent only while the pane still shows that screen.
import { isTyping, type Dialog } from '../../agents/controls/choose-option';
import { readList, showsEmptyField, type OptionList } from '../../agents/controls/option-list';
import type { Row } from '../../agents/controls/option-list';
import type { Input } from '../../tmux/keys';
import { GONE, type LiveAgent, type PaneSnapshot } from '../live-agent';
import { readyForEnter } from '../send/message';

const CHANGE_MS = 5000;
const MAX_STEPS = 30;
/** This many letters do not stand in another dialog by chance. */
const TAIL_LENGTH = 20;
const PASTE_CHIP = /\[Pasted [^\]]*\]/i;
const CHANGED = 'The dialog changed in a way that was not expected.';

export const squeezed = (text: string): string => text.replace(/[\s\u2500-\u259f]/g, '');

export class DialogKeys {
  hasTyped = false;

  constructor(
    private readonly agent: LiveAgent,
    public look: PaneSnapshot,
  ) {}

  get text(): string {
    return this.look.verdict.state === 'blocked' ? this.look.page.text('dialog') : '';
  }

  get list(): OptionList {
    return readList(this.text);
  }

  get isTyping(): boolean {
    return isTyping(this.dialog) || showsEmptyField(this.dialog);
  }

  private get dialog(): Dialog {
    const { page, view, verdict } = this.look;
    return { page, styled: view.styled, verdict, controls: this.agent.controls };
  }

  row(number: number): Row | undefined {
    return this.list.rows.find((row) => row.number === number);
  }

  /** Sends input, and waits until `hasWorked`. By default that is any change of the dialog. */
  async send(input: Input, hasWorked?: () => boolean): Promise<void> {
    const before = this.text;
    if (before === '' || this.agent.controls.covered?.test(this.look.page.lines.text)) {
      throw new Error(CHANGED);
    }
    await this.agent.type(this.look, input);
    this.hasTyped = true;
    await this.waitUntil(() => this.text !== before && (hasWorked?.() ?? true));
  }

  /** Presses a key that must leave the same question open. */
  async press(key: string, hasWorked: () => boolean = () => true): Promise<void> {
    const asked = this.question();
    const isSame = (): boolean =>
      this.question() === asked ||
      // With the cursor on the button, the options are read as a part of the question.
      (this.list.cursor === 'button' && asked !== null && squeezed(this.text).includes(asked));
    await this.send({ keys: [key] }, () => isSame() && hasWorked());
  }

  /** Moves the cursor towards a row until `isThere`. */
  async moveTowards(number: number, isThere: () => boolean): Promise<void> {
    for (let steps = 0; !isThere(); steps++) {
      const { cursor } = this.list;
      if (cursor === null || steps > MAX_STEPS) throw new Error('The option cannot be reached.');
      const key = cursor !== 'button' && cursor < number ? 'Down' : 'Up';
      await this.press(key, () => ![cursor, null].includes(this.list.cursor));
    }
  }

  /** Brings a row of a list that scrolls into view. */
  async reveal(number: number): Promise<Row> {
    await this.moveTowards(number, () => this.row(number) !== undefined);
    return this.row(number) as Row;
  }

  /** The digit of a row, which must not go into a text field. */
  async digitOf(number: number): Promise<string> {
    if (number > 9) throw new Error('An option past the ninth has to be chosen in the pane.');
    if (showsEmptyField(this.dialog)) await this.moveTowards(0, () => !this.isTyping);
    if (this.isTyping) throw new Error('A text field in the dialog would take the key.');
    return String(number);
  }

  /** Gives the keys to the text field of a row. */
  async openField(number: number): Promise<void> {
    const isEmpty = (): boolean => showsEmptyField(this.dialog);
    if (this.isTyping && !isEmpty()) throw new Error('Its text field already holds something.');
    if (this.list.cursor === null) {
      if (!isEmpty()) await this.press(String(number), isEmpty);
      return;
    }
    await this.moveTowards(number, () => this.list.cursor === number);
    if (!this.isTyping) await this.press('Tab', isEmpty);
  }

  /** Pastes into the empty field that has the keys, and waits until the text shows there. */
  async fillField(text: string): Promise<void> {
    if (!showsEmptyField(this.dialog)) throw new Error('No empty text field has the keys.');
    const asked = this.question();
    // Agents and tmux differ in how they draw wide and combining characters.
    const plain = (words: string): string => words.replace(/[^a-z\d]/gi, '');
    const tail = plain(text).slice(-TAIL_LENGTH);
    const hasArrived = (): boolean =>
      // A long text can push the question out of view.
      (this.question() === asked || tail.length === TAIL_LENGTH) &&
      (plain(this.text).includes(tail) || PASTE_CHIP.test(this.text));
    await this.send({ paste: readyForEnter(text) }, hasArrived);
  }

  /** Waits for two equal readings, since agents draw in parts and drop a key that comes at once. */
  async waitUntil(isDone: () => boolean): Promise<void> {
    let previous: string | null = null;
    const last = await this.agent.watch(CHANGE_MS, (next) => {
      this.look = next;
      const isSteady = this.text === previous && next.verdict.state !== 'unknown';
      previous = this.text;
      return isSteady && isDone();
    });
    if (last === null) throw new Error(GONE);
    if (!isDone()) throw new Error(CHANGED);
  }

  question(): string | null {
    const { state, question } = this.look.verdict;
    return state === 'blocked' && question ? squeezed(question.text) : null;
  }
}
