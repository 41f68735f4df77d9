import type { Lexer, Token } from 'marked';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { markdownNodes } from './markdown-nodes';
import { useGrowingText } from './use-growing-text';
import { VisibleText } from './visible-text';

/** Beyond this, text is shown plain. The lexer takes quadratic time on some input. */
const MAX_PARSED = 48_000;

/** Kept once it has loaded, so that later texts do not flash as plain text first. */
let library: { Lexer: typeof Lexer | null } | null = null;

/** Null while it loads. */
function useLexer(): typeof library {
  const [loaded, setLoaded] = useState(library);
  useLayoutEffect(() => {
    if (loaded !== null) return;
    import('marked').then(
      (marked) => setLoaded((library = marked)),
      () => setLoaded({ Lexer: null }),
    );
  }, []);
  return loaded;
}

function parse(lexer: typeof Lexer, text: string): Token[] | null {
  try {
    return lexer.lex(text);
  } catch {
    // Thousands of nested quotes or lists overflow the stack.
    return null;
  }
}

/** An agent's Markdown. It is plain text until the lexer has loaded, and wherever that fails. */
export function Markdown({ text, first }: { text: string; first?: number }): JSX.Element {
  const loaded = useLexer();
  const { shown, rest } = useGrowingText(text, first);
  const start = shown.slice(0, MAX_PARSED);
  const nodes = useMemo(() => {
    const tokens = loaded?.Lexer && parse(loaded.Lexer, start);
    return tokens ? markdownNodes(tokens) : null;
  }, [loaded, start]);
  const plain = nodes === null ? shown : shown.slice(MAX_PARSED);
  return (
    <div class={loaded ? 'markdown' : 'markdown unfinished'}>
      {nodes}
      {plain !== '' && (
        <p class="prose">
          <VisibleText text={plain} prose />
        </p>
      )}
      {rest}
    </div>
  );
}
