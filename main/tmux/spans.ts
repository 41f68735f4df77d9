// Turns what `capture-pane -e` prints into runs of styled text. Pure.
import type { Colour, Span } from '../model/details';

type Style = Omit<Span, 'text'>;
type Flag = Exclude<keyof Style, 'colour' | 'background'>;

// A style, a link's markers, or any other control character but the newline.
const CONTROL =
  // eslint-disable-next-line no-control-regex -- these are what it is for
  /\x1b\[([\d;:]*)m|\x1b\].*?(?:\x07|\x1b\\)|[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/u;
const SETS: Record<number, Flag> = {
  1: 'bold',
  2: 'dim',
  3: 'italic',
  4: 'underline',
  7: 'inverse',
  9: 'strike',
};
const CLEARS: Record<number, (keyof Style)[]> = {
  22: ['bold', 'dim'],
  23: ['italic'],
  24: ['underline'],
  27: ['inverse'],
  29: ['strike'],
  39: ['colour'],
  49: ['background'],
};

/** tmux carries a style on from one line to the next. */
export function spansOf(styled: string): Span[][] {
  let style: Style = {};
  const lines = styled.split('\n').map((line) =>
    line.split(CONTROL).flatMap((part: string | undefined, at): Span[] => {
      if (at % 2 === 0) return part ? [{ text: part, ...style }] : [];
      if (part !== undefined) style = restyle(style, part);
      return [];
    }),
  );
  const isBlank = (spans: Span[]): boolean => spans.every(({ text }) => text.trim() === '');
  return lines.slice(0, lines.findLastIndex((spans) => !isBlank(spans)) + 1);
}

function restyle(before: Style, parameters: string): Style {
  let style = { ...before };
  const codes = parameters.split(';').map((code) => parseInt(code) || 0);
  for (let code; (code = codes.shift()) !== undefined;) {
    const [flag, tens, ones] = [SETS[code], Math.floor(code / 10), code % 10];
    const key = tens === 3 || tens === 9 ? 'colour' : 'background';
    for (const cleared of CLEARS[code] ?? []) delete style[cleared];
    if (code === 0) style = {};
    else if (flag) style[flag] = true;
    else if ([3, 4, 9, 10].includes(tens) && ones < 8) style[key] = ones + (tens > 4 ? 8 : 0);
    else if (code === 38 || code === 48 || code === 58) {
      const colour = codes.shift() === 5 ? indexed(codes.shift() ?? 0) : hex(codes.splice(0, 3));
      if (code !== 58) style[key] = colour;
    }
  }
  return style;
}

function indexed(index: number): Colour {
  if (index < 16) return index;
  if (index >= 232) return hex([0, 0, 0].map(() => 8 + 10 * (index - 232)));
  const steps = [36, 6, 1].map((size) => Math.floor((index - 16) / size) % 6);
  return hex(steps.map((step) => (step === 0 ? 0 : 55 + 40 * step)));
}

function hex([red = 0, green = 0, blue = 0]: number[]): string {
  return `#${[red, green, blue].map((part) => (part & 255).toString(16).padStart(2, '0')).join('')}`;
}
