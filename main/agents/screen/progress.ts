import type { Screen } from '../../model/verdict';
import { parseScreen } from './classify';
import type { Kind } from '../kind';

const SPINNER_GLYPH =
  /[\u2800-\u28FF◐◓◑◒◴◷◶◵◉◎○●⏺•◦∙·✻✽✶✢✳⊶⊷⬡⬢■⬝🌑-🌘]|^\s*[*|/\\-](?= |$)| [|/\\-]$/gmu;
const TIMER = /\b\d+(?:\.\d+)? ?(?:ms|s|secs?|m|mins?|h)(?![a-z])|\b\d+:\d\d(?::\d\d)?\b/g;
const TOKENS = /[↑↓⇣⇡] ?[\d.,]+[km]?(?: tokens)?|\b[\d.,]+[km]? tokens/giu;
const DECORATION = /[\s─━│┃().…]+/gu;

/** What a screen shows of the work itself. It stays equal while only spinners and timers move. */
export function progressOf(kind: Kind, screen: Screen): string {
  const { lines, layout, entry, input } = parseScreen(kind, screen).page;
  const end = lines.is(entry.start, layout.spinner) ? entry.start : entry.end;
  const shown = lines.all.filter((_, index) =>
    input !== null && index >= input.end
      ? lines.is(index, layout.footerProgress)
      : index < end && !lines.is(index, layout.spinner),
  );
  return shown
    .join('\n')
    .replace(SPINNER_GLYPH, '')
    .replace(TOKENS, '')
    .replace(TIMER, '')
    .replace(DECORATION, '');
}
