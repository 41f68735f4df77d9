// Turns what `capture-pane -e` prints into runs of styled text. Pure.
import { parse, type CONTROL_CODE } from '@ansi-tools/parser';
import type { Colour, Span } from './details';

type Style = Omit<Span, 'text'>;
type Flag = Exclude<keyof Style, 'colour' | 'background'>;

// eslint-disable-next-line no-control-regex -- tmux prints these around line-drawing characters
const CHARSET_SHIFT = /[\x0e\x0f]/g;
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

/** Returns the spans of each line. A style carries over to the next line, as tmux expects. */
export function parseStyled(styled: string): Span[][] {
  let style: Style = {};
  return styled.split('\n').map((line) =>
    parse(line.replace(CHARSET_SHIFT, '')).flatMap((code): Span[] => {
      if (code.type === 'TEXT') return [{ text: code.raw, ...style }];
      if (code.type === 'CSI' && code.command === 'm') style = restyle(style, code);
      return [];
    }),
  );
}

function restyle(before: Style, { params, parameterGroups }: CONTROL_CODE): Style {
  if (params.length === 0) return {};
  let style = { ...before };
  // A group is a code with the values that colons join to it, as in `4:3`.
  const groups = (parameterGroups ?? params.map((one) => [one])).map((group) => group.map(Number));
  for (let group; (group = groups.shift()) !== undefined;) {
    const [code = 0, ...values] = group;
    const [flag, tens, ones] = [SETS[code], Math.floor(code / 10), code % 10];
    const key = tens === 3 || tens === 9 ? 'colour' : 'background';
    for (const cleared of CLEARS[code] ?? []) delete style[cleared];
    if (code === 0) style = {};
    else if (code === 4 && values[0] === 0) delete style.underline;
    else if (flag) style[flag] = true;
    else if ([3, 4, 9, 10].includes(tens) && ones < 8) style[key] = ones + (tens > 4 ? 8 : 0);
    else if (code === 38 || code === 48 || code === 58) {
      // With semicolons, the values of a colour are the groups that follow.
      if (values.length === 0)
        values.push(...groups.splice(0, groups[0]?.[0] === 5 ? 2 : 4).flat());
      // 58 is the colour of the underline.
      if (code !== 58)
        style[key] = values[0] === 5 ? indexed(values[1] ?? 0) : hex(values.slice(-3));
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
