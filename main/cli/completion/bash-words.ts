// bash splits its own list of words at ":" and "=", and quotes nothing that it inserts. Pure.

export interface BashLine {
  /** Without their quotes. The last is the one being completed, and may be empty. */
  words: string[];
  /** The quote that is still open, if any. */
  quote: string;
}

export function splitLine(line: string, openQuote = ''): BashLine {
  const words: string[] = [];
  let [word, quote, isEscaped, hasBegun] = ['', openQuote, false, false];
  for (const character of line) {
    const isGap = !isEscaped && quote === '' && /\s/.test(character);
    if (isGap) {
      if (hasBegun) words.push(word);
      word = '';
    } else if (isEscaped) {
      word += character;
      isEscaped = false;
    } else if (character === '\\' && quote !== "'") isEscaped = true;
    else if (character === quote) quote = '';
    else if (quote === '' && /['"]/.test(character)) quote = character;
    else word += character;
    hasBegun = !isGap;
  }
  return { words: [...words, word], quote };
}

function quoted(text: string, quote: string): string {
  if (quote === "'") return text.replaceAll("'", "'\\''");
  if (quote === '"') return text.replace(/[\\$`"]/g, '\\$&').replaceAll('!', `"'!'"`);
  return text.replace(/[^\p{L}\p{N}_./:%+,-]/gu, '\\$&');
}

/** What bash must put in place of `replaced`, the end of the last word, to make that word `value`. */
export function replacementFor(
  value: string,
  { words, quote }: BashLine,
  replaced: string,
): string {
  const end = splitLine(replaced, quote).words.join(' ');
  return quoted(value.slice((words.at(-1) ?? '').length - end.length), quote);
}
