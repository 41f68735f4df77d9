import type { Answer, FormAnswer } from '../model/answer';
import { clip, oneLine } from '../model/text';
import { withAgent } from './connect';
import { confirm, describe, textOf, withLines, type ActingOptions } from './acting';
import { UsageError } from './usage-error';

export interface AnswerOptions extends ActingOptions {
  question?: string;
  text?: string;
}

const NUMBERS = /^[1-9]\d{0,5}(?:,[1-9]\d{0,5})*,?$/;
const TYPED = 'text:';

/** `words` is `allow`, `deny`, a number, or for each question a list of numbers or a `text:…`. */
export function parseAnswer(words: string[], text: string | undefined): Answer {
  const [first = '', ...others] = words;
  if (others.length === 0) {
    if (first === 'allow' && text !== undefined) throw new UsageError('"allow" takes no text.');
    if (first === 'allow' || first === 'deny') return { by: 'effect', effect: first, text };
    if (/^[1-9]\d{0,5}$/.test(first)) return { by: 'option', option: Number(first), text };
    if (words.length === 0 && text === undefined) throw new UsageError('Give an answer.');
    const answer = words.length === 0 ? { options: [] } : formAnswerOf(first);
    if (text === undefined) return { by: 'form', answers: [answer] };
    if (answer.text === undefined) return { by: 'form', answers: [{ ...answer, text }] };
  }
  if (text !== undefined) throw new UsageError(`Give each text as "${TYPED}…" in its place.`);
  return { by: 'form', answers: words.map(formAnswerOf) };
}

function formAnswerOf(word: string): FormAnswer {
  const at = word.indexOf(TYPED);
  const numbers = at < 0 ? word : word.slice(0, at);
  if (at !== 0 && !NUMBERS.test(numbers)) {
    throw new UsageError(`An answer is allow, deny, options counted from 1, or "${TYPED}…".`);
  }
  const options = numbers.split(',').filter(Boolean).map(Number);
  return at < 0 ? { options } : { options, text: word.slice(at + TYPED.length) };
}

export async function answer(
  target: string,
  words: string[],
  options: AnswerOptions,
): Promise<void> {
  const given = parseAnswer(words, options.text && (await textOf(options.text)));
  return withAgent(target, options, async (call, agent) => {
    const shown = agent.state === 'blocked' ? agent.question : null;
    const question = options.question ?? agent.question?.id ?? null;
    const isPartial = words[0] === 'allow' && shown?.id === question && !shown.complete;
    if (isPartial) {
      const request = withLines(
        'This may not be all of the request:',
        shown.text.split('\n').map(oneLine),
      );
      await confirm(`${request}\nAllow it anyway?`, options);
    }
    const confirmed = isPartial || (words[0] !== 'allow' && options.yes === true);
    const label = await call('answer', { id: agent.id, question, answer: given, confirmed });
    console.log(`Chose "${clip(oneLine(label), 200)}" for ${describe(agent)}.`);
  });
}
