// Turns Markdown tokens into elements. No HTML is ever parsed, and no part of the text is dropped.
import type { MarkedToken, Token, Tokens } from 'marked';
import { h, type ComponentChild, type ComponentChildren, type JSX } from 'preact';
import { webAddress } from '../../../main/model/web-address';
import { Code } from './code';
import { VisibleText } from './visible-text';

/** The page's own headings take the first two levels. */
const HEADING_OFFSET = 2;
/** A table of more columns would not fit, so it is shown as it was written. */
const MAX_COLUMNS = 8;

function prose(text: string): JSX.Element {
  return <VisibleText text={text} prose />;
}

/** The address follows the words, which an agent can choose freely. Only a web address opens. */
function Link(props: {
  token: Tokens.Link | Tokens.Image;
  children: ComponentChildren;
}): JSX.Element {
  const { href, text, title } = props.token;
  const url = webAddress(href);
  const address = url ?? href;
  const content = (
    <>
      {text !== href && <>{props.children} </>}
      <span class={text === href ? undefined : 'address'}>
        <VisibleText text={title ? `${address} ${title}` : address} />
      </span>
    </>
  );
  if (url === null) return content;
  const open = (event: MouseEvent): void => {
    event.preventDefault();
    // A link can hold an image, which is a link too.
    event.stopPropagation();
    // The second click of a double click was aimed at what was here before.
    if (event.detail <= 1) void window.panelight.request('openLink', { url });
  };
  return (
    <a href={url} title={url} draggable={false} onClick={open}>
      {content}
    </a>
  );
}

function List({ ordered, start, items }: Tokens.List): JSX.Element {
  const entries = items.map(({ tokens }, index) => <li key={index}>{markdownNodes(tokens)}</li>);
  return ordered ? <ol start={Number(start)}>{entries}</ol> : <ul>{entries}</ul>;
}

function Table({ header, rows }: Tokens.Table): JSX.Element {
  const row = (cells: Tokens.TableCell[]): JSX.Element =>
    h(
      'tr',
      null,
      ...cells.map(({ header, align, tokens }) =>
        h(header ? 'th' : 'td', { class: align }, markdownNodes(tokens)),
      ),
    );
  return (
    <table>
      <thead>{row(header)}</thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  );
}

/** The lexer drops the cells of a row that has more of them than the header. */
function losesCells({ raw, header }: Tokens.Table): boolean {
  const cellsIn = (line: string): number =>
    line
      .replace(/\\./g, '_')
      .trim()
      .replace(/^\||\|$/g, '')
      .split('|').length;
  return raw.split('\n').some((line) => cellsIn(line) > header.length);
}

/** Paths, globs and sums use the marks of emphasis: `~/a`, `__init__.py`, `src/*.ts`, `2*3*4`. */
function styled(token: Tokens.Strong | Tokens.Em | Tokens.Del, before: string): ComponentChild {
  const { type, raw, text, tokens } = token;
  const mark = raw.slice(0, (raw.length - text.length) / 2);
  const isGlob = text.endsWith('/') && (mark === '*' || text.startsWith('/'));
  const isLiteral = isGlob || mark === '~' || /[\w/*]/.test(before) || /^__\w+__$/.test(raw);
  const content = markdownNodes(tokens);
  return isLiteral ? [mark, content, mark] : h(type, null, content);
}

function nodeOf(token: MarkedToken, before: string): ComponentChild {
  switch (token.type) {
    case 'space':
      return null;
    case 'heading':
      return h(`h${Math.min(token.depth + HEADING_OFFSET, 6)}`, null, markdownNodes(token.tokens));
    case 'paragraph':
      return <p class="prose">{markdownNodes(token.tokens)}</p>;
    case 'blockquote':
      return h(token.type, null, markdownNodes(token.tokens));
    case 'strong':
    case 'em':
    case 'del':
      return styled(token, before);
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'code':
      // What follows the fence is one word, the language, unless something is hidden there.
      return <Code text={/\s/.test(token.lang ?? '') ? token.raw : token.text} />;
    case 'codespan':
      return (
        <code>
          <VisibleText text={token.text} />
        </code>
      );
    case 'list':
      return <List {...token} />;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return losesCells(token) || token.header.length > MAX_COLUMNS ? (
        <Code text={token.raw} />
      ) : (
        <Table {...token} />
      );
    case 'link':
      return <Link token={token}>{markdownNodes(token.tokens)}</Link>;
    case 'image':
      return <Link token={token}>Image: {prose(token.text)}</Link>;
    case 'text':
      return token.tokens ? markdownNodes(token.tokens) : prose(token.text);
    case 'escape':
      return token.text;
    default:
      return <span class="prose">{prose(token.raw)}</span>;
  }
}

export function markdownNodes(tokens: Token[]): ComponentChild[] {
  return tokens.map((token, at) => nodeOf(token as MarkedToken, tokens[at - 1]?.raw.at(-1) ?? ''));
}
