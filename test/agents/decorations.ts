// Changes to a recording of the sort that a setting or a resize makes. None changes its state.
import fc from 'fast-check';
import { parseScreen } from '../../main/agents/screen/classify';
import { kindNamed, screenOf, type Sample } from './corpus';

export type Decoration = (sample: Sample) => Sample;

const pageOf = (sample: Sample) => parseScreen(kindNamed(sample.agent), screenOf(sample)).page;

/** A screen-reader mode draws no rules, and nothing under its prompt. */
const isFlat = ({ name }: Sample): boolean => name.includes('reader');

function editing(edit: (lines: string[], sample: Sample) => string[]): Decoration {
  return (sample) => {
    const lines = edit(sample.screen.trimEnd().split('\n'), sample);
    return { ...sample, screen: `${lines.join('\n')}\n` };
  };
}

const retitled =
  (title: string): Decoration =>
  (sample) => ({ ...sample, title });

/** Claude Code draws a conversation's name in the rule above its input box, or under a dialog. */
const named = (name: string) =>
  editing((lines, sample) => {
    if (sample.agent !== 'claude' || isFlat(sample)) return lines;
    const rule = ` ${name.slice(0, sample.cols - 3)} ─`.padStart(sample.cols, '─');
    const { input } = pageOf(sample);
    if (input !== null) return lines.with(input.start, rule);
    return sample.state === 'blocked' && !lines.at(-1).endsWith(' ─') ? [...lines, rule] : lines;
  });

const withStatusLine = (status: string[]) =>
  editing((lines, sample) => {
    const { input } = pageOf(sample);
    const hasOne =
      ['claude', 'codex'].includes(sample.agent) && !/agents?-view|bg-job/.test(sample.name);
    return input && hasOne && !isFlat(sample)
      ? lines.toSpliced(input.end, 0, ...status.map((line) => `  ${line}`))
      : lines;
  });

const rebound = (key: string) =>
  editing((lines, { cols }) =>
    lines.map((line) =>
      line.trimEnd().length + 2 * key.length > cols
        ? line
        : line
            .replace(/(?<=[•·] )esc(?= to interrupt)|(?<= {2})esc(?= interrupt)/, key)
            .replace(/(?<=Press )enter(?= to confirm or )|(?<=\| )enter(?= to submit)/, key)
            .replace(/(?<=(?:to confirm or|·) )esc(?= to cancel$)/, key),
    ),
  );

/** What each kind draws in place of its spinner when animations are off. */
const STILL: Record<string, [RegExp, string]> = {
  claude: [/^[·✢✳✶✻✽*](?= \S+…(?: \(\d.*)?$)/, '●'],
  codex: [/^[•◦] (?=.*\(\d+s • )/, ''],
  gemini: [/(?<=^ )[\u2801-\u28FF](?= .*\(esc to cancel, )/, ''],
};

const still = editing((lines, { agent }) =>
  STILL[agent] ? lines.map((line) => line.replace(...STILL[agent])) : lines,
);

/** A taller pane leaves more room between the conversation and the input box. */
const padded = (count: number) =>
  editing((lines, sample) => {
    const { input } = pageOf(sample);
    const hasGap = input !== null && lines[input.start - 1]?.trim() === '';
    return hasGap ? lines.toSpliced(input.start, 0, ...Array(count).fill('')) : lines;
  });

/** Options with no numbers are told apart by where their lines wrap, which would change too. */
const widened =
  (added: number): Decoration =>
  (sample) => {
    if (sample.state === 'blocked' && !/ 1\. /.test(sample.screen)) return sample;
    const longer = (line: string) =>
      line.replace(/^([─╌▔▀▄])\1{20}/, (run, dash) => dash.repeat(added) + run);
    const hasPanel = /✕\n/.test(sample.screen);
    return hasPanel
      ? sample
      : { ...editing((lines) => lines.map(longer))(sample), cols: sample.cols + added };
  };

/** A lower pane loses its first rows, here never those of the latest entry or of the one before. */
const lowered = (count: number) =>
  editing((lines, sample) => {
    const { entry, layout, lines: read } = pageOf(sample);
    const prompt = read.findLast({ start: 0, end: entry.start }, layout.request);
    const earlier = read.findLast({ start: 0, end: prompt - 3 }, layout.request);
    return lines.slice(Math.min(count, Math.max(earlier - 1, 0)));
  });

/** The line of a dialog's keys, wrapped as a narrower pane would. */
const wrapped = (width: number) =>
  editing((lines, sample) => {
    const last = lines.at(-1);
    if (sample.state !== 'blocked' || !/^ +[^│┃].* to cancel$/.test(last)) return lines;
    const [indent] = /^ */.exec(last);
    const rows = last.trim().match(new RegExp(`\\S.{0,${width}}(?= |$)`, 'g'));
    return [...lines.slice(0, -1), ...rows.map((row) => indent + row)];
  });

/** opencode's scroll bar, whose thumb is beside the end of the conversation. */
const scrolled = (thumb: number) =>
  editing((lines, sample) => {
    const { input } = pageOf(sample);
    const column = sample.cols - 3;
    const hasRoom = sample.agent === 'opencode' && sample.cols <= 120 && !/mini/.test(sample.name);
    if (!hasRoom || input === null) return lines;
    const isBeside = (at: number) => at < input.start - 1 && at >= input.start - 1 - thumb;
    return lines.map((line, at) =>
      isBeside(at) && line.trimEnd().length < column ? `${line.trimEnd().padEnd(column)}█` : line,
    );
  });

const STATUS_LINES = [
  '● shop main',
  '❯ 12% of context',
  '✻ $0.42',
  '─'.repeat(20),
  'Error: 0',
  '> 1.2k',
];

function described<T>(name: string, values: fc.Arbitrary<T>, make: (value: T) => Decoration) {
  return values.map((value) => ({ name: `${name} ${JSON.stringify(value)}`, apply: make(value) }));
}

/** In the order in which they are applied. */
export const DECORATIONS = [
  described('wrapped', fc.integer({ min: 24, max: 60 }), wrapped),
  described('lowered', fc.nat(20), lowered),
  described('padded', fc.nat(30), padded),
  described('scrolled', fc.integer({ min: 1, max: 20 }), scrolled),
  described('widened', fc.nat(120), widened),
  described('still', fc.constant(true), () => still),
  described('rebound', fc.constantFrom('f12', 'ctrl+q', 'alt+shift+x', '⌥x'), rebound),
  described('status', fc.subarray(STATUS_LINES, { maxLength: 4 }), withStatusLine),
  described(
    'named',
    fc.constantFrom(
      'a',
      'cart fix',
      'Do you want to proceed?',
      '修正 1.',
      'a long name '.repeat(12),
    ),
    named,
  ),
  described('retitled', fc.constantFrom('', 'devbox', 'dev@devbox: ~/shop'), retitled),
];
