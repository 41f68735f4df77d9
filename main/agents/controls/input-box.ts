// Reads the input box: whether it is empty, and whether it holds a message and nothing else.
import { unframe } from '../screen/layout';
import { indentOf, type Lines, type Span } from '../screen/lines';
import type { ScreenRegions } from '../screen/regions';
import { isGrey, styledLines, type StyledLine } from './text-styles';
import type { Controls } from '.';

export interface Box extends Span {
  /** What has been typed. A placeholder counts as nothing. */
  text: string;
  /** What it shows, even if that is a placeholder. */
  shown: string;
  shellMode: boolean;
}

interface Letter {
  faint: boolean;
  grey: boolean;
}

const PROMPT = /^\s*[❯>›»❭!#*](?: |$)/u;
/** Some have a title or a status written into them. */
const BORDER = /^(?: *[╭╰┌└]|─)─/u;
const USUAL_PLACEHOLDER = /^(?:Type your message|Ask anything|What can I do for you\?$)/;
/** How agents show a long paste: `[Pasted text #1 +40 lines]`, `[Pasted ~40 lines]`. */
const CHIP = /\[[^[\]]*(?:paste|truncated|image)[^[\]]*\]/gi;

export function readBox(
  page: ScreenRegions,
  styled: string,
  { box, suggests }: Controls,
): Box | null {
  const { input, lines } = page;
  if (input === null) return null;
  const prompt = box?.prompt ?? PROMPT;
  let { start, end } = input;
  if (box?.modeLine) {
    end -= 2;
  } else {
    while (start < end && !prompt.test(unframe(lines.at(start)))) start++;
    if (start === end) start = input.start;
  }
  while (box?.runsOn && indentOf(lines.at(end)) >= 3) end++;
  const text = lines
    .slice({ start, end })
    .map((line) => (BORDER.test(line) ? '' : unframe(line)))
    .map((line, index) => (index === 0 && !box?.modeLine ? line.replace(prompt, '') : line))
    .join(' ')
    .replace(/[\s\u200b]+/g, ' ')
    .trim();
  const cells = styledLines(styled);
  const letters = lettersIn(cells, lines, { start, end });
  const hasStyling = cells.some(
    ({ faint, colour }) => faint.includes(true) || colour.some(Boolean),
  );
  const looksTyped = hasStyling && letters.some(({ faint, grey }) => !faint && !grey);
  const isPlaceholder =
    (!looksTyped && (box?.placeholder ?? USUAL_PLACEHOLDER).test(text)) ||
    suggests?.test(page.text('footer')) ||
    (letters.length > 0 && letters.every(({ faint }) => faint));
  return {
    start,
    end,
    text: isPlaceholder ? '' : text,
    shown: text,
    shellMode: box?.shellMode.test(page.text('input')) ?? false,
  };
}

/** A drawn cursor covers the first letter of a placeholder, and so is left out. */
function lettersIn(cells: StyledLine[], lines: Lines, { start, end }: Span): Letter[] {
  return cells.slice(start, end).flatMap(({ text, faint, colour, background }, row) => {
    const line = lines.at(start + row);
    // Only as far as the page's own line goes, which is without a sidebar.
    return [...text.slice(0, BORDER.test(line) ? 0 : line.length).matchAll(/[\p{L}\p{N}]/gu)]
      .filter(({ index }) => background[index] !== 'inverse')
      .map(({ index }) => ({ faint: faint[index] ?? false, grey: isGrey(colour[index] ?? '') }));
  });
}

/** Whether the box shows the message, a part of it or its chip, and nothing besides. */
export function holdsOnly(box: string, message: string): boolean {
  // Agents and tmux differ in how they draw wide, combining and right-to-left text.
  const plain = (text: string): string => text.replace(/[^a-z\d]/gi, '');
  const whole = plain(message);
  return box.split(CHIP).every((piece) => whole.includes(plain(piece)));
}

/** Stricter, for a box that may have been given the message twice. */
export function holdsOnce(box: string, message: string): boolean {
  const squeezed = (text: string): string => text.replace(/\s/g, '');
  return squeezed(box) === squeezed(message) || box.match(CHIP)?.[0] === box;
}
