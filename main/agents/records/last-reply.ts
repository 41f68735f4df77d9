// What an agent's last reply gives a row, and that reply as far as a screen shows it. Pure.
import type { Screen, Verdict } from '../../model/verdict';
import { oneLine } from '../../model/text';
import type { Kind } from '../kind';
import { parseScreen } from '../screen/classify';
import { closingQuestion, latestReply, shorten } from '../screen/latest-reply';
import type { ConversationStatus } from './reader';

/** Only this much of each end of a reply is looked at. */
const END_LENGTH = 4000;
const CODE_BLOCK = /^ *```[^]*?^ *```.*$/gm;
const MARKS = /^#{1,6} +|\*\*|`/gm;

/** Gives a finished turn its summary and its closing question from the recorded reply. */
export function withLastReply(verdict: Verdict, conversation: ConversationStatus): Verdict {
  const { lastReply, endsWithReply } = conversation;
  if (verdict.state !== 'idle' || verdict.interrupted || !lastReply || !endsWithReply) {
    return verdict;
  }
  const [first = lastReply] = paragraphsOf(lastReply.slice(0, END_LENGTH));
  return {
    ...verdict,
    summary: shorten(oneLine(first.slice(0, END_LENGTH))),
    asks: closingQuestion(paragraphsOf(lastReply.slice(-END_LENGTH)).map(withoutControls)),
  };
}

/** `history` is what has scrolled off the top of the screen. */
export function replyOnScreen(kind: Kind, screen: Screen, history: string): string | null {
  const text = history.trim() === '' ? screen.text : `${history.trimEnd()}\n${screen.text}`;
  const paragraphs = latestReply(parseScreen(kind, { ...screen, text }).page);
  return paragraphs.join('\n\n').trim() || null;
}

function paragraphsOf(markdown: string): string[] {
  const prose = markdown.replace(CODE_BLOCK, '').replace(MARKS, '');
  return prose.split(/\n\s*\n/).filter((paragraph) => paragraph.trim() !== '');
}

function withoutControls(paragraph: string): string {
  return paragraph.trim().split('\n').map(oneLine).join('\n');
}
