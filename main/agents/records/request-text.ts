// Chooses between the screen's text of a request and the agent's own record of it. Pure.
import type { Question } from '../../model/board';
import { MAX_BODY_LENGTH, type RequestBody } from '../../model/request';
import type { Request } from '../../model/verdict';

/** These cannot be seen, redraw a terminal, or make the text around them show in another order. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060]/gu;
/** How much is shown of a request whose body is over the limit. */
const START_LENGTH = 2000;

type Shown = Pick<Question, 'text' | 'body' | 'missing'>;

export function shownRequest({ text, missing, native, isOffScreen }: Request): Shown {
  const fromScreen = { text, missing, body: null };
  if (native === undefined) return fromScreen;
  // Where the record can differ from what will run, only the screen's text is shown.
  if (!native.isExact && !isOffScreen) return fromScreen;
  const json = JSON.stringify(native.body);
  if (json.length > MAX_BODY_LENGTH) {
    const start = visible(textOf(native.body).slice(0, START_LENGTH));
    return isOffScreen ? { text: `${start}\n…`, body: null, missing: 'part' } : fromScreen;
  }
  const body = JSON.parse(json, (_key, value: unknown) =>
    typeof value === 'string' ? visible(value) : value,
  ) as RequestBody;
  const isExact = native.isExact && JSON.stringify(body) === json;
  const isWholeOnScreen = !isOffScreen && missing === null;
  return {
    text: isWholeOnScreen ? text : textOf(body),
    body,
    missing: isExact ? null : 'unchecked',
  };
}

export function textOf(body: RequestBody): string {
  switch (body.form) {
    case 'command':
      return [body.description, body.command].filter(Boolean).join('\n');
    case 'edit':
      return body.files.map(({ path, diff }) => `Edit ${path}\n${diff.trimEnd()}`).join('\n');
    case 'plan':
      return body.markdown;
    case 'tool':
      return `${body.name}\n${body.input}`;
    case 'questions':
      return body.questions.map(({ question }) => question).join('\n');
  }
}

function visible(text: string): string {
  return text.replace(INVISIBLE, (one) => `<U+${one.charCodeAt(0).toString(16).toUpperCase()}>`);
}
