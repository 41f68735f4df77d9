// Reads which characters of a screen are faint, grey or highlighted.
import type { Span } from '../../model/details';
import { parseStyled } from '../../model/styled-text';

/** A line, with an entry in each list for each index of `text`. */
export interface StyledLine {
  text: string;
  faint: boolean[];
  /** `0` to `15`, `#rrggbb`, or nothing for the terminal's default. */
  colour: string[];
  background: string[];
}

const GREYS_OF_THE_TERMINAL = ['7', '8'];

export function styledLines(styled: string): StyledLine[] {
  return parseStyled(styled).map((spans) => {
    const cells = spans.flatMap((span) => Array<Span>(span.text.length).fill(span));
    return {
      text: spans.map(({ text }) => text).join(''),
      faint: cells.map(({ dim }) => dim ?? false),
      colour: cells.map(({ colour }) => String(colour ?? '')),
      background: cells.map(({ inverse, background }) =>
        inverse ? 'inverse' : String(background ?? ''),
      ),
    };
  });
}

/** Themes tint their greys, so this is any dull colour that is neither near black nor near white. */
export function isGrey(colour: string): boolean {
  if (!colour.startsWith('#')) return GREYS_OF_THE_TERMINAL.includes(colour);
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  return high - low <= 80 && high >= 70 && low <= 190;
}
