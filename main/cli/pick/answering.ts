// Decides what a wish to answer leads to: the answer, a box to type in, or a warning first. Pure.
import type { Answer } from '../../model/answer';
import type { Agent, Question } from '../../model/board';
import { indexOfEffect, takesText } from '../../model/options';
import { denialWarning } from '../../model/question';
import type { FormQuestion } from '../../model/request';
import type { Action, FormAnswer, Purpose, Step, Typing } from './state';

/** An action, a further step, or the reason why there is neither. */
export type Next = Action | Step | string;

export type Asking = Agent & { question: Question };

const MISSING = {
  part: 'Only a part of the request is known.',
  spacing: 'The pane wraps the request, so its spaces may differ.',
  unchecked: 'The request may hold more than this shows.',
};

function answerAction(id: string, question: Question, answer: Answer, confirmed = false): Action {
  return { type: 'answer', id, question: question.id, answer, confirmed };
}

function typing(agent: Agent, purpose: Purpose): Step {
  return { type: 'typing', agent, purpose, text: '' };
}

function afterWarnings(agent: Asking, answer: Answer, warnings: (string | false | null)[]): Next {
  const warning = warnings.filter(Boolean).join(' ');
  const action = answerAction(agent.id, agent.question, answer, warning !== '');
  return warning === '' ? action : { type: 'confirm', agent, warning, action, back: null };
}

/** `back` is the box in which its reason was typed. */
function afterDenialWarning(
  agent: Agent,
  question: Question,
  answer: Answer,
  back: Typing | null = null,
): Next {
  const warning = denialWarning(question, answer);
  const action = answerAction(agent.id, question, answer, warning !== null);
  return warning === null ? action : { type: 'confirm', agent, warning, action, back };
}

function gapsOf({ complete, missing }: Question, isCutOff: boolean): (string | false)[] {
  return [
    !complete && MISSING[missing ?? 'part'],
    isCutOff && 'Not all of it fits in this window.',
  ];
}

export function allow(agent: Asking, isCutOff: boolean): Next {
  if (indexOfEffect(agent.question.options, 'allow') === null)
    return 'Choose an option by its number.';
  return afterWarnings(agent, { by: 'effect', effect: 'allow' }, gapsOf(agent.question, isCutOff));
}

export function deny(agent: Asking, withReason: boolean): Next {
  const { question } = agent;
  const answer = { by: 'effect', effect: 'deny' } as const;
  return withReason
    ? typing(agent, { type: 'answer', question, answer })
    : afterDenialWarning(agent, question, answer);
}

/** Without the agent's records, only the question on its screen is known. */
function formOf({ body, hasBoxes = false, text, options }: Question): FormQuestion[] {
  if (body?.form === 'questions') return body.questions;
  const choices = options.map(({ label }) => ({ label, description: null }));
  return [{ question: text, multiple: hasBoxes, options: choices }];
}

/** Asks each question in turn, for numbers or a text. */
export function fillIn(agent: Asking): Step {
  const { question } = agent;
  return typing(agent, { type: 'form', question, form: formOf(question), answers: [] });
}

export function choose(agent: Asking, option: number, isCutOff: boolean): Next {
  const { question } = agent;
  const form = formOf(question);
  if (form.length > 1 || form[0]?.multiple) return fillIn(agent);
  const chosen = question.options[option - 1];
  if (chosen === undefined) return `There is no option ${option}.`;
  const { label, effect } = chosen;
  const answer = { by: 'option', option, label } as const;
  if (takesText(label)) return typing(agent, { type: 'answer', question, answer });
  if (effect === 'deny') return afterDenialWarning(agent, question, answer);
  return afterWarnings(agent, answer, [
    effect === 'allow-always' && `"${label}" grants a lasting right.`,
    effect === null && question.type !== 'question' && `"${label}" may grant a lasting right.`,
    ...gapsOf(question, isCutOff),
  ]);
}

/** Numbers choose options, and anything else is a typed answer. */
function formAnswerOf(text: string, { options, multiple }: FormQuestion): FormAnswer | string {
  if (!/^\d+(?:[, ]+\d+)*$/.test(text.trim())) return { options: [], text };
  const numbers = [...new Set(text.trim().split(/[, ]+/).map(Number))];
  if (numbers.some((one) => one < 1 || one > options.length)) return 'There is no such option.';
  return numbers.length > 1 && !multiple ? 'Choose only one.' : { options: numbers };
}

export function submit(step: Typing): Next {
  const { agent, purpose, text } = step;
  if (text.trim() === '') return 'Type something first, or press Esc.';
  if (purpose.type === 'reply') return { type: 'send', id: agent.id, text, confirmed: false };
  const { question } = purpose;
  if (purpose.type === 'answer')
    return afterDenialWarning(agent, question, { ...purpose.answer, text }, step);
  const asked = purpose.form[purpose.answers.length];
  const given = asked ? formAnswerOf(text, asked) : 'The form is complete.';
  if (typeof given === 'string') return given;
  const answers = [...purpose.answers, given];
  return answers.length < purpose.form.length
    ? typing(agent, { ...purpose, answers })
    : answerAction(agent.id, question, { by: 'form', answers });
}
