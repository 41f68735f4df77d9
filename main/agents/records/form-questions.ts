// A form of questions as agents' APIs give it, and its answers as they take them. Pure.
import type { Answer } from '../../model/answer';
import type { FormQuestion } from '../../model/request';
import { items, text } from './json-fields';

export function formOf(questions: unknown): FormQuestion[] {
  return items(questions).map(({ question, multiple, options }) => ({
    question: text(question) ?? '',
    multiple: multiple === true,
    options: items(options).map(({ label, description }) => ({
      label: text(label) ?? '',
      description: text(description),
    })),
  }));
}

/** For each question, the chosen labels and any typed text. Null unless it answers the whole form. */
export function chosenLabels(form: FormQuestion[], answer: Answer): string[][] | null {
  if (answer.by !== 'form' || answer.answers.length !== form.length) return null;
  const chosen = answer.answers.map(({ options, text: typed }, at) => [
    ...options.map((option) => form[at]?.options[option - 1]?.label ?? ''),
    ...(typed ? [typed] : []),
  ]);
  return chosen.flat().includes('') ? null : chosen;
}
