// The little of a screen's colours that matters: what is faint, and what is highlighted.

/** A line, with an entry in each list for each index of `text`. */
export interface StyledLine {
  text: string;
  faint: boolean[];
  background: string[];
}

// eslint-disable-next-line no-control-regex -- these are the sequences that tmux prints
const TOKEN = /\x1b\[([\d;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x0e\x0f]|([^])/g;
const PARAMETER = /[345]8;(?:5;\d+|2;\d+;\d+;\d+)|[\d:]+/g;

export function styledLines(styled: string): StyledLine[] {
  let [faint, inverse, background] = [false, false, ''];
  return styled.split('\n').map((source) => {
    const line: StyledLine = { text: '', faint: [], background: [] };
    for (const [, parameters, character] of source.matchAll(TOKEN)) {
      if (character !== undefined) {
        line.text += character;
        line.faint.push(faint);
        line.background.push(inverse ? 'inverse' : background);
      }
      if (parameters === undefined) continue;
      for (const code of parameters.match(PARAMETER) ?? ['0']) {
        if (code === '0' || code === '2' || code === '22') faint = code === '2';
        if (code === '0' || code === '7' || code === '27') inverse = code === '7';
        if (code === '0' || code === '49') background = '';
        else if (/^(?:4[0-8]|10[0-7])(?:$|[;:])/.test(code)) background = code;
      }
    }
    return line;
  });
}
