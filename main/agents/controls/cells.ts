// The little of a screen's colours that matters: what is faint or grey, and what is highlighted.

/** A line, with an entry in each list for each index of `text`. */
export interface StyledLine {
  text: string;
  faint: boolean[];
  /** The code of the text's colour, or nothing for the terminal's own. */
  colour: string[];
  background: string[];
}

// eslint-disable-next-line no-control-regex -- these are the sequences that tmux prints
const TOKEN = /\x1b\[([\d;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x0e\x0f]|([^])/g;
const PARAMETER = /[345]8;(?:5;\d+|2;\d+;\d+;\d+)|[\d:]+/g;

export function styledLines(styled: string): StyledLine[] {
  let [faint, inverse, colour, background] = [false, false, '', ''];
  return styled.split('\n').map((source) => {
    const line: StyledLine = { text: '', faint: [], colour: [], background: [] };
    for (const [, parameters, character] of source.matchAll(TOKEN)) {
      if (character !== undefined) {
        line.text += character;
        line.faint.push(faint);
        line.colour.push(colour);
        line.background.push(inverse ? 'inverse' : background);
      }
      if (parameters === undefined) continue;
      for (const code of parameters.match(PARAMETER) ?? ['0']) {
        if (code === '0' || code === '2' || code === '22') faint = code === '2';
        if (code === '0' || code === '7' || code === '27') inverse = code === '7';
        if (code === '0' || code === '39') colour = '';
        else if (/^(?:3[0-8]|9[0-7])(?:$|[;:])/.test(code)) colour = code;
        if (code === '0' || code === '49') background = '';
        else if (/^(?:4[0-8]|10[0-7])(?:$|[;:])/.test(code)) background = code;
      }
    }
    return line;
  });
}

/** Themes tint their greys, so this is any dull colour that is neither near black nor near white. */
export function isGrey(colour: string): boolean {
  if (/^(?:37|90|38;5;[78])$/.test(colour)) return true;
  const channels = channelsOf(colour);
  if (channels === null) return false;
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  return high - low <= 80 && high >= 70 && low <= 190;
}

function channelsOf(colour: string): number[] | null {
  const [, space, ...values] = colour.split(/[;:]+/).map(Number);
  if (space === 2) return values.slice(-3);
  const [index = 0] = values;
  if (index < 16) return null;
  if (index >= 232) return [8 + (index - 232) * 10];
  const steps = [36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6);
  return steps.map((step) => step && 55 + step * 40);
}
