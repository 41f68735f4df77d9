import type { Condition, Region } from '../../model/definition';
import type { ProcessNode } from '../../model/process';
import type { Screen } from '../../model/verdict';
import type { Layout } from '../definition';
import {
  findDialog,
  findEntry,
  findInput,
  unframe,
  withoutClosingRule,
  withoutMargin,
  withoutSidebar,
  type Dialog,
} from './layout';
import { Lines, type Span } from './lines';
import { withoutPanel } from './panel';
import { rulePattern } from './patterns';
import { widest } from './line-wrapping';

const HINT_LINES = 4;

/** A screen cut into regions by one kind's layout. A region's text is made when first read. */
export class ScreenRegions {
  readonly lines: Lines;
  readonly input: Span | null;
  readonly dialog: Dialog | null;
  readonly entry: Span;
  /** Where the conversation ends and the input box or the dialog begins. */
  readonly fold: number;
  private readonly narrowedTo: number | null;
  private readonly texts = new Map<Region, string>();

  constructor(
    private readonly screen: Screen,
    readonly layout: Layout,
    private readonly process?: ProcessNode,
  ) {
    const beside = withoutPanel(new Lines(screen.text), layout);
    this.narrowedTo = beside.columns;
    const lines = withoutMargin(withoutSidebar(beside.lines, layout), layout);
    this.input = findInput(lines, layout);
    this.lines = this.input === null ? withoutClosingRule(lines) : lines;
    const { count } = this.lines;
    this.dialog = this.input === null ? findDialog(this.lines, layout, count) : null;
    this.fold = this.input?.start ?? (this.dialog?.hasTop ? this.dialog.start : count);
    this.entry = findEntry(this.lines, layout, this.fold);
  }

  /** How wide the agent draws. Where that is not known, the widest line gives a lower bound. */
  get columns(): number {
    const known = this.layout.sidebar === undefined ? parseInt(this.screen.size ?? '') : NaN;
    return this.narrowedTo ?? (known || widest(this.lines.all));
  }

  text(region: Region): string {
    const text = this.texts.get(region) ?? this.read(region);
    this.texts.set(region, text);
    return text;
  }

  /** For built-in patterns only: a user's run under a time limit. */
  match({ region, pattern }: Condition): RegExpExecArray | null {
    const text = this.text(region);
    return text === '' ? null : rulePattern(pattern).exec(text);
  }

  matchesAny(conditions: Condition[] = []): boolean {
    return conditions.some((condition) => this.match(condition) !== null);
  }

  private read(region: Region): string {
    const { lines, input, dialog, entry } = this;
    switch (region) {
      case 'dialog':
        return dialog ? lines.slice(dialog).map(unframe).join('\n').trimEnd() : '';
      case 'hints': {
        const text = this.text('dialog');
        const paragraph = text.slice(text.lastIndexOf('\n\n') + 1);
        return paragraph.split('\n').filter(Boolean).slice(-HINT_LINES).join('\n');
      }
      case 'input':
        return input ? lines.textOf(input) : '';
      case 'footer':
        return input ? lines.textOf({ start: input.end, end: lines.count }) : '';
      case 'status':
        return lines.at(entry.end - 1);
      case 'entry':
        return lines.textOf(entry);
      case 'conversation':
        return lines.textOf({ start: 0, end: this.fold });
      case 'last-line':
        return lines.at(lines.count - 1);
      case 'screen':
        return lines.text;
      case 'title':
        return this.screen.title.trim();
      case 'command':
        return this.process?.argv.join('\n') ?? '';
      case 'job':
        return this.process?.children.find((child) => child.foreground)?.argv.join(' ') ?? '';
    }
  }
}
