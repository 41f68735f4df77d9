// Whether what a dialog shows can be a given request of the agent's records. Pure.
// Spaces are left out of every comparison, since a pane wraps and indents as it likes.
import type { FormQuestion, RequestBody } from '../../model/request';
import { withoutSpaces } from '../../model/text';
import type { Request } from '../../model/verdict';
import { CUT } from '../dialog/request-body';
import { parse } from './json-fields';

/** A line of the dialog's own, such as `Runs in ~/shop` or `Do you want to proceed?`. */
const SENTENCE = /^\P{L}{0,3}\p{Lu}\p{L}*(?::| \p{L})/u;
const SHELL_PROMPT = /^\s*\$ /;
const NUMBERED_ROW = /^\s*\d+(?: +([+-]?)(.*))?$/;
/** Fewer characters than this would be found in too many commands. */
const MIN_PART = 8;
/** A dialog may shorten an argument, so only this much of it is compared. */
const VALUE_START = 16;
/** A value of this many letters can push the tool's name off the screen. */
const LONG_VALUE = 200;
const LOCATION_KEY = /path|^url$/i;

type Body<Form> = Extract<RequestBody, { form: Form }>;
type Dialog = Pick<Request, 'text' | 'missing'>;

export function agrees(dialog: Dialog, body: RequestBody): boolean {
  switch (body.form) {
    case 'command':
      return showsCommand(dialog, body);
    case 'edit':
      return showsEdit(dialog, body);
    case 'plan':
      return showsPlan(dialog, body);
    case 'tool':
      return showsTool(dialog, body);
    case 'questions':
      return body.questions.some((question) => showsQuestion(dialog, question));
  }
}

/** A run of whole lines must be the command, and the lines next to it must be no part of one. */
function showsCommand({ text }: Dialog, { command, description }: Body<'command'>): boolean {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const [whole, described] = [withoutSpaces(command), withoutSpaces(description ?? '')];
  const isOutside = (line: string | undefined): boolean =>
    line === undefined ||
    (line !== CUT && (SENTENCE.test(line) || described.includes(withoutSpaces(line))));
  return lines.some((first, start) => {
    if (!SHELL_PROMPT.test(first) && !isOutside(lines[start - 1])) return false;
    const parts = [''];
    return lines.slice(start).some((line, at) => {
      if (line === CUT) parts.push('');
      else parts.push(`${parts.pop()}${withoutSpaces(at ? line : line.replace(SHELL_PROMPT, ''))}`);
      return isOutside(lines[start + at + 1]) && isMadeOf(whole, parts);
    });
  });
}

/** Whether `whole` is these parts, with anything between them. */
function isMadeOf(whole: string, parts: string[]): boolean {
  const [first = '', ...rest] = parts;
  const last = rest.pop();
  if (last === undefined) return whole === first;
  if (parts.join('').length < MIN_PART || !whole.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const at = whole.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return whole.slice(from).endsWith(last);
}

/** Every changed row on the screen must be in the diff. Rows of context differ from tool to tool. */
function showsEdit({ text, missing }: Dialog, { files }: Body<'edit'>): boolean {
  const diff = files.flatMap((file) => file.diff.split('\n'));
  const side = (without: string): string =>
    diff
      .flatMap((line) => (line.startsWith(without) ? [] : withoutSpaces(line.slice(1))))
      .join('\n');
  const [before, after] = [side('+'), side('-')];
  // A new file is drawn with no signs, so a sign there is a part of its text.
  const isNewFile = diff.every((line) => /^(?:[+\\]|@@ -0,0 |$)/.test(line));
  const rows = text.split('\n').flatMap((line) => {
    const [, sign = '', content = ''] = NUMBERED_ROW.exec(line) ?? [];
    const words = withoutSpaces(content).replace(/…$/, '');
    return words !== '' && (sign !== '' || isNewFile) ? { sign, words } : [];
  });
  const isInDiff = rows.every(({ sign, words }) =>
    (sign === '-' && !isNewFile ? before : after).includes(words),
  );
  const isNamed = files.some(({ path }) => withoutSpaces(text).includes(lastPart(path)));
  const isCut = missing === 'part';
  return isInDiff && (rows.length > 0 ? isNamed || isCut : isNamed && isCut);
}

/** Markdown is drawn without its marks and links, and among the dialog's own lines. */
function showsPlan({ text }: Dialog, { markdown }: Body<'plan'>): boolean {
  const plan = lettersOf(markdown.replace(/^\s*\d+[.)] /gm, ''));
  const [asked = '', ...lines] = text.split('\n');
  const shown = lines.map((line) => lettersOf(line.replace(/^\s*\w+[.)] /, ''))).filter(Boolean);
  if (shown.length === 0) return /\bplan\b/i.test(asked);
  return shown.filter((line) => plan.includes(line)).length * 2 > shown.length;
}

/**
 * No argument that is named may have another value. One word of the tool's name, or one value, is
 * not enough, as the dialog for a command may hold either.
 */
function showsTool({ text, missing }: Dialog, { name, input }: Body<'tool'>): boolean {
  const shown = lettersOf(text);
  const values = Object.entries(parse(input)).map(([key, value]) => {
    const whole = typeof value === 'string' ? value : JSON.stringify(value);
    const isLocation = LOCATION_KEY.test(key);
    const letters = lettersOf(isLocation ? lastPart(whole) : whole);
    const isCut = missing === 'part' || text.includes('…');
    const [start, end] = [letters.slice(0, VALUE_START), letters.slice(-VALUE_START)];
    const isShown = isCut ? shown.includes(start) || shown.includes(end) : shown.includes(letters);
    const isNamed = text.includes(`${key}:`);
    const isTelling = (isNamed && letters.length >= MIN_PART) || letters.length >= LONG_VALUE;
    return {
      isShown: isShown && letters !== '',
      isMissed: !isShown && (isNamed || (isLocation && !isCut)),
      isTelling,
    };
  });
  if (values.some(({ isMissed }) => isMissed)) return false;
  const [words, own] = [wordsOf(text), wordsOf(name.split(/__|[./]/).at(-1) ?? name)];
  const pairs = words.map((word, at) => `${word}${words[at + 1]}`);
  const hasWord = own.some((word) => words.includes(word) || pairs.includes(word));
  const hasServer = wordsOf(name).some((word) => !own.includes(word) && words.includes(word));
  if (own.length > 1 ? shown.includes(own.join('')) : hasWord && hasServer) return true;
  return values.some(({ isShown, isTelling }) => isShown && (hasWord || isTelling));
}

/** `WebFetch` is two words. */
function wordsOf(text: string): string[] {
  return text
    .split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .filter(Boolean)
    .map(lettersOf);
}

/** The last page of a form shows only the answers. */
function showsQuestion({ text }: Dialog, { question, options }: FormQuestion): boolean {
  const [shown, asked] = [lettersOf(text), lettersOf(question)];
  const isPart = text.includes(CUT) && shown !== '' && asked.includes(shown);
  const isAnswered = options.some(({ label }) => text.includes(`: ${label}`));
  return (asked !== '' && shown.includes(asked)) || isPart || isAnswered;
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function lastPart(path: string): string {
  return withoutSpaces(path.split(/[/\\]/).findLast(Boolean) ?? path);
}
