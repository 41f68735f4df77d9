// Reads the input box: whether it is empty, and whether it holds a message and nothing else.
import { unframe } from '../layout';
import { indentOf, type Span } from '../lines';
import type { Page } from '../page';
import { styledLines } from './cells';
import type { Controls } from './kinds';

export interface Box extends Span {
  /** What has been typed. A placeholder counts as nothing. */
  text: string;
  shellMode: boolean;
}

const PROMPT = /^\s*[❯>›❭!#*](?: |$)/u;
/** Some have a title or a status written into them. */
const BORDER = /^(?: *[╭╰┌└]|─)─/u;
const USUAL_PLACEHOLDER = /^(?:Type your message|Ask anything|What can I do for you\?$)/;
/** How agents show a long paste: `[Pasted text #1 +40 lines]`, `[Pasted ~40 lines]`. */
const CHIP = /\[[^[\]]*(?:paste|truncated|image)[^[\]]*\]/gi;

export function readBox(page: Page, styled: string, { box, suggests }: Controls): Box | null {
  const { input, lines } = page;
  if (input === null) return null;
  let { start, end } = input;
  if (box?.modeLine) {
    end -= 2;
  } else {
    while (start < end && !PROMPT.test(unframe(lines.at(start)))) start++;
    if (start === end) start = input.start;
  }
  while (box?.runsOn && indentOf(lines.at(end)) >= 3) end++;
  const text = lines
    .slice({ start, end })
    .map((line) => (BORDER.test(line) ? '' : unframe(line)))
    .map((line, index) => (index === 0 && !box?.modeLine ? line.replace(PROMPT, '') : line))
    .join(' ')
    .replace(/[\s\u200b]+/g, ' ')
    .trim();
  const isPlaceholder =
    (box?.placeholder ?? USUAL_PLACEHOLDER).test(text) ||
    suggests?.test(page.text('footer')) ||
    isFaint(styled, { start, end });
  return {
    start,
    end,
    text: isPlaceholder ? '' : text,
    shellMode: box?.shellMode.test(page.text('input')) ?? false,
  };
}

/** A drawn cursor covers the first letter of a placeholder, and so is left out. */
function isFaint(styled: string, { start, end }: Span): boolean {
  const letters = styledLines(styled)
    .slice(start, end)
    .flatMap(({ text, faint, background }) =>
      [...text.matchAll(/[\p{L}\p{N}]/gu)]
        .filter(({ index }) => background[index] !== 'inverse')
        .map(({ index }) => faint[index]),
    );
  return letters.length > 0 && letters.every(Boolean);
}

/** Whether the box shows the message, a part of it or its chip, and nothing besides. */
export function holdsOnly(box: string, message: string): boolean {
  // Agents and tmux each have their own way with wide, combining and right-to-left text.
  const plain = (text: string): string => text.replace(/[^a-z\d]/gi, '');
  const whole = plain(message);
  return box.split(CHIP).every((piece) => whole.includes(plain(piece)));
}

/** Stricter, for a box that may have been given the message twice. */
export function holdsOnce(box: string, message: string): boolean {
  const squeezed = (text: string): string => text.replace(/\s/g, '');
  return squeezed(box) === squeezed(message) || box.match(CHIP)?.[0] === box;
}
