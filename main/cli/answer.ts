import { oneLine } from '../model/text';
import { acting, describe, type ActingOptions } from './acting';

export interface AnswerOptions extends ActingOptions {
  question?: string;
}

export function answer(target: string, option: number, options: AnswerOptions): Promise<void> {
  return acting(options, async ({ actions, find }) => {
    const agent = find(target);
    const label = await actions.answer(agent.id, { option, question: options.question });
    console.log(`Chose "${oneLine(label)}" for ${describe(agent)}.`);
  });
}
