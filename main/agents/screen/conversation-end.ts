// Reads the end of the conversation. A change in it shows a turn that fell between two captures.
import type { Screen } from '../../model/verdict';
import { parseScreen } from './classify';
import type { Kind } from '../kind';

/** The texts have no white space, so that they read the same at any width. */
export interface ConversationEnd {
  last: string;
  /** What stands above the person's latest prompt. Null if no prompt is in view. */
  beforePrompt: string | null;
  /** The input box holds text, in a kind that puts a prompt back there on Esc. */
  mayBeRestored: boolean;
}

const KEPT = 2000;

export function conversationEnd(kind: Kind, screen: Screen): ConversationEnd {
  const { page, detector } = parseScreen(kind, screen);
  const { lines, layout, entry } = page;
  const upTo = (end: number): string =>
    lines
      .slice({ start: 0, end })
      .filter((_, index) => !lines.is(index, layout.turnEnd))
      .join('')
      .replace(/[\s\u2500-\u259f]/g, '')
      .slice(-KEPT);
  let prompt = lines.findLast({ start: 0, end: entry.end }, layout.request);
  // Some kinds mark every line of a prompt.
  while (lines.is(prompt - 1, layout.request)) prompt--;
  const { restoredPrompt } = detector;
  return {
    last: upTo(entry.end),
    beforePrompt: prompt < 0 ? null : upTo(prompt),
    mayBeRestored: restoredPrompt !== undefined && page.match(restoredPrompt) !== null,
  };
}
