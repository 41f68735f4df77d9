// Tells the flags on an agent's command line from its first prompt. Pure.
import { grammarOf, type Grammar, type Role } from './grammar';

/** A flag with its values, or operands. */
export interface Part {
  role:
    | Role
    /** A subcommand or a folder that is given again. */
    | 'lead'
    /** A flag that the grammar lacks, with no word after it that could be a prompt. */
    | 'unknown'
    /** It ends in one word that is most likely a value, but could be a prompt. */
    | 'unsure'
    /** It can neither be given again nor be left out safely. */
    | 'ambiguous'
    /** It reads as a flag, but may be part of a prompt, and leaving it out adds no right. */
    | 'doubtful';
  words: string[];
  /** The place of its first word among the arguments. */
  at: number;
}

interface Flag {
  role: Role;
  takes: '' | '=' | '?' | '*';
}

const FLAG = /^--?[a-zA-Z][\w.-]*(?:=|$)|^-[a-zA-Z]/;
const BYPASSES = /danger|bypass|yolo|^(?:\S+=)?"?never"?$/i;
/** Flags and values whose names say that they add rights. */
const GRANTS =
  /^(?!--(?:no|dis|deny))\S*?(?:\b(?:allow|force|yes|auto|trust|approve)|acceptEdits)|^-[fy]$/i;
const NAMES_CONVERSATION = /^(?:\d+|latest|(?=.*\d)\S{8,})$/;
const tables = new Map<string, Map<string, Flag>>();

function flagsOf(kind: string): Map<string, Flag> {
  const table = tables.get(kind) ?? new Map<string, Flag>();
  if (tables.has(kind)) return table;
  for (const [role, text] of Object.entries(grammarOf(kind).flags)) {
    for (const [, name = '', takes] of text.matchAll(/([\w-]+)([=?*]?)/g)) {
      table.set(name, { role, takes } as Flag);
    }
  }
  tables.set(kind, table);
  return table;
}

/** Whether it switches off the asking or the sandbox, or lets that be done later. */
export function liftsChecks({ role, words }: Part): boolean {
  const isGiven = ['limit', 'grant', 'unknown', 'unsure'].includes(role);
  return isGiven && words.some((word) => !/[\s/]/.test(word) && BYPASSES.test(word));
}

function mayAddRights(part: Part): boolean {
  const { role, words } = part;
  const [name = ''] = words;
  if (role === 'grant' || liftsChecks(part)) return true;
  if (role === 'limit') return /-mode\b/.test(name) && words.some((word) => GRANTS.test(word));
  return (role === 'unknown' || role === 'unsure') && FLAG.test(name) && GRANTS.test(name);
}

/** Unless they are `exact`, the arguments are a line that was split at each space. */
export function partsOf(kind: string, args: string[], exact: boolean): Part[] {
  return new Reader(grammarOf(kind), flagsOf(kind), args, exact).read();
}

class Reader {
  private readonly parts: Part[] = [];
  private at = 0;
  private operand: Grammar['operand'];
  /** What the operands of the subcommand are, and how many are still to come. */
  private awaited: { role: Part['role']; count: number } | null = null;
  /** If the arguments are not exact, the words so far may have been the start of one longer text. */
  private inText = false;

  constructor(
    private readonly grammar: Grammar,
    private readonly flags: Map<string, Flag>,
    private readonly args: string[],
    private readonly exact: boolean,
  ) {
    this.operand = grammar.operand;
  }

  read(): Part[] {
    while (this.at < this.args.length) {
      const word = this.args[this.at] ?? '';
      if (word === '--') this.add('prompt', this.args.length - this.at);
      else if (FLAG.test(word)) this.readFlag(word);
      else this.readOperand(word);
    }
    return this.parts;
  }

  private add(role: Part['role'], count: number, words?: string[]): void {
    const { at } = this;
    const part = { role, at, words: words ?? this.args.slice(at, at + count) };
    const isDoubtful = !this.exact && this.inText && mayAddRights(part);
    this.parts.push(isDoubtful ? { ...part, role: 'doubtful' } : part);
    this.inText ||= role === 'unsure';
    this.at += count;
  }

  /** How many words from `from` on are no flags. */
  private operandsFrom(from: number): number {
    const rest = this.args.slice(from);
    const end = rest.findIndex((word) => word === '--' || FLAG.test(word));
    return end < 0 ? rest.length : end;
  }

  private readOperand(word: string): void {
    const { subcommands = {} } = this.grammar;
    const isFirst = this.awaited === null || this.parts.at(-1)?.role === 'once';
    const subcommand = isFirst && Object.hasOwn(subcommands, word) ? subcommands[word] : undefined;
    const count = this.operandsFrom(this.at);
    // A line such as `attach the file` is a prompt.
    if (subcommand && !(subcommand.kept && !this.exact && count > subcommand.operands + 1)) {
      const role = subcommand.kept ? 'lead' : subcommand.operands > 0 ? 'picks' : 'once';
      this.awaited = {
        role: subcommand.resumes ? 'conversation' : role,
        count: subcommand.operands,
      };
      if (!subcommand.kept) this.operand = 'prompt';
      return this.add(role, 1);
    }
    this.awaited ??= { role: 'once', count: 0 };
    if (this.awaited.count-- > 0) {
      this.inText ||= !NAMES_CONVERSATION.test(word);
      return this.add(this.awaited.role, 1);
    }
    if (this.operand === 'value') return this.add('plain', 1);
    if (this.operand === 'folder') {
      return this.add('lead', count, [this.args.slice(this.at, this.at + count).join(' ')]);
    }
    const isOneWord = this.exact ? !/\s/.test(word) : count === 1;
    if (this.operand === undefined && isOneWord) return this.add('unsure', 1);
    this.readPrompt(1);
  }

  /** In a line split at spaces it may run to the end, so no flag is taken from there. */
  private readPrompt(count: number): void {
    this.add('prompt', count);
    while (!this.exact && this.at < this.args.length) {
      const word = this.args[this.at] ?? '';
      const role = this.flags.get(word.split('=')[0] ?? '')?.role;
      const pair: Part = { role: 'limit', at: 0, words: this.args.slice(this.at, this.at + 2) };
      const mayLimit = role ? /limit|text|worktree|elsewhere/.test(role) : /^--\w/.test(word);
      const isBypass = role === 'limit' && liftsChecks({ ...pair, words: [pair.words.join('=')] });
      if (mayLimit && !isBypass) this.add('ambiguous', 1);
      else this.add(role === 'grant' || role === 'plain' || isBypass ? 'doubtful' : 'prompt', 1);
    }
  }

  private readFlag(word: string): void {
    const name = word.startsWith('--') ? (word.split('=')[0] ?? '') : word.slice(0, 2);
    const flag = this.flags.get(name);
    if (flag === undefined) return this.readUnknown(word);
    const isJoined = word !== name;
    if (isJoined && flag.takes === '' && /^-\w\w/.test(word)) {
      // Short flags in one word, as in `-yi`.
      this.add(flag.role, 0, [name]);
      return this.readFlag(`-${word.slice(2)}`);
    }
    const count = this.closed(1 + (isJoined ? 0 : this.valuesOf(flag)));
    if (flag.role === 'prompt') return this.readPrompt(count);
    const words = [word, ...this.args.slice(this.at + 1, this.at + count)];
    if (this.exact) return this.add(flag.role, count, words);

    const joined = rejoined(words);
    const value = isJoined ? word.slice(name.length).replace(/^=/, '') : joined[1];
    const mayBePrompt =
      flag.takes === '?' && value !== undefined && !NAMES_CONVERSATION.test(value);
    const isFree = flag.role === 'text' || /^-(?:n|-name)$/.test(name);
    const goesOn = flag.role === 'text' && this.operandsFrom(this.at + count) > 0;
    this.add(goesOn ? 'ambiguous' : flag.role, count, joined);
    this.inText ||= isFree || mayBePrompt || (flag.takes === '*' && joined.length > 2);
  }

  private valuesOf({ takes }: Flag): number {
    const next = this.args[this.at + 1];
    const operands = this.operandsFrom(this.at + 1);
    if (takes === '*') return operands;
    if (takes === '?') return Math.min(operands, 1);
    // `ps` may have dropped an empty value.
    if (takes === '=') return next === undefined ? 0 : this.exact ? 1 : Math.min(operands, 1);
    return this.grammar.takesBooleans && (next === 'true' || next === 'false') ? 1 : 0;
  }

  /** In a line split at spaces, a value such as `Bash(git push --force)` runs to its bracket. */
  private closed(count: number): number {
    const rest = this.args.slice(this.at);
    let end = count;
    while (!this.exact && end < rest.length && isOpen(rest.slice(0, end).join(' '))) end++;
    return end;
  }

  private readUnknown(word: string): void {
    const count = this.operandsFrom(this.at + 1);
    if (count === 0 || word.includes('=')) {
      this.add('unknown', 1, [word]);
      this.inText ||= word.includes('=');
      return;
    }
    if (this.exact && this.operand === 'value') return this.add('unknown', 1 + count);
    const value = this.args[this.at + 1] ?? '';
    const isText = this.exact ? /\s/.test(value) : count > 1;
    // A second value may be a prompt, or the rest of a list.
    const isList = count > 1 && !/\s/.test(this.args[this.at + 2] ?? '');
    this.add(isText || isList ? 'ambiguous' : 'unsure', 2, [word, value]);
  }
}

function isOpen(text: string): boolean {
  return text.split(/[([{]/).length > text.split(/[)\]}]/).length;
}

function rejoined(words: string[]): string[] {
  return words.reduce<string[]>((done, word) => {
    const last = done.at(-1) ?? '';
    return isOpen(last) ? [...done.slice(0, -1), `${last} ${word}`] : [...done, word];
  }, []);
}
