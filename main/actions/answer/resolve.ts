// Checks an answer against its request, and works out what it means there. Pure.
import type { Answer, FormAnswer } from '../../model/answer';
import type { Question } from '../../model/board';
import { indexOfEffect, takesText } from '../../model/options';
import type { FormQuestion } from '../../model/request';
import { plural } from '../../model/wording';
import { cleanMessage } from '../send/message';

export const STALE = 'That dialog is no longer showing, so nothing was sent.';

/** `index` counts from 0. `label` says to the person what was chosen. */
export type Choice = { label: string } & (
  | { type: 'option'; index: number }
  /** With no `index`, no option says no, and the dialog is cancelled. */
  | { type: 'deny'; index: number | null; reason: string | undefined }
  /** With no `questions`, it answers only the one on the screen. */
  | { type: 'form'; answers: FormAnswer[]; questions: FormQuestion[] | null }
);

const textOf = (text: string | undefined): string | undefined =>
  text === undefined ? undefined : cleanMessage(text);

export function resolve(question: Question, answer: Answer, isConfirmed: boolean): Choice {
  if (answer.by === 'form') return resolveForm(question, answer.answers);
  const { options, type, complete } = question;
  const text = textOf(answer.text);
  if (answer.by === 'effect' && answer.effect === 'deny') {
    const index = indexOfEffect(options, 'deny');
    if (index === null && type !== 'question') throw new Error('None of its options denies it.');
    const label = options[index ?? -1]?.label ?? 'Cancel';
    return { type: 'deny', index, reason: text, label };
  }
  if (options.length === 0) throw new Error('Its options cannot be read. Answer it in the pane.');
  const index = answer.by === 'option' ? answer.option - 1 : indexOfEffect(options, 'allow');
  if (index === null) throw new Error('None of its options allows it just once. Give a number.');
  const { label, effect } = options[index] ?? {};
  if (label === undefined) throw new Error(`The dialog has ${plural(options.length, 'option')}.`);
  if (answer.by === 'option' && (answer.label ?? label) !== label) throw new Error(STALE);
  if (answer.by === 'effect' && !complete && !isConfirmed) {
    throw new Error('The request is not shown whole, so allowing it needs to be confirmed.');
  }
  if (effect === 'deny') return { type: 'deny', index, reason: text, label };
  if (text === undefined) return { type: 'option', index, label };
  if (type !== 'question') throw new Error(`"${label}" takes no text.`);
  return resolveForm(question, [{ options: [index + 1], text }]);
}

function resolveForm(question: Question, given: FormAnswer[]): Choice {
  if (question.type !== 'question') {
    throw new Error('That request is no question. Allow it, deny it or choose one option.');
  }
  const known = question.body?.form === 'questions' ? question.body.questions : null;
  const questions = known?.length === given.length ? known : null;
  if (questions === null && given.length > 1) {
    throw new Error(
      known
        ? `The form has ${plural(known.length, 'question')}.`
        : 'Only one of its questions can be read. Answer them one at a time.',
    );
  }
  const labels: string[] = [];
  const answers = given.map((one, at): FormAnswer => {
    const [asked, text] = [questions?.[at], textOf(one.text)];
    const offered = (asked ?? question).options;
    const chosen = [...new Set(one.options)].sort((a, b) => a - b);
    // The number of the text field may be given with its text.
    const isField = (number: number): boolean =>
      number > (asked?.options.length ?? 0) && takesText(question.options[number - 1]?.label ?? '');
    const options = text === undefined ? chosen : chosen.filter((number) => !isField(number));
    const name = given.length > 1 ? `Question ${at + 1}` : 'The question';
    if (options.some((number) => number > offered.length)) {
      throw new Error(`${name} has ${plural(offered.length, 'option')}.`);
    }
    const parts = [...options.flatMap((number) => offered[number - 1]?.label ?? []), text ?? []];
    const count = parts.flat().length;
    if (count === 0) throw new Error(`${name} has no answer.`);
    if (count > 1 && !(asked?.multiple ?? question.hasBoxes)) {
      throw new Error(`${name} takes one option, or a text.`);
    }
    labels.push(parts.flat().join(', '));
    return text === undefined ? { options } : { options, text };
  });
  return { type: 'form', answers, questions, label: labels.join('; ') };
}

/** The choice as the agent's own channel takes it. Null if it is only a step, such as a tick. */
export function forChannel(question: Question, choice: Choice, hasKeys: boolean): Answer | null {
  if (choice.type === 'form') return choice.questions && { by: 'form', answers: choice.answers };
  if (choice.type === 'deny') return { by: 'effect', effect: 'deny', text: choice.reason };
  const { index, label } = choice;
  if (question.options[index]?.effect === 'allow') return { by: 'effect', effect: 'allow' };
  if (question.body?.form !== 'questions') {
    return question.type === 'question' ? null : { by: 'option', option: index + 1, label };
  }
  const [only, ...others] = question.body.questions;
  const isWhole = others.length === 0 && only?.options[index] && !(only.multiple && hasKeys);
  return isWhole ? { by: 'form', answers: [{ options: [index + 1] }] } : null;
}
