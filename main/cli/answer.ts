import { oneLine } from '../model/text';
import { withAgent } from './connect';
import { describe, type ActingOptions } from './acting';

export interface AnswerOptions extends ActingOptions {
  question?: string;
}

export function answer(target: string, option: number, options: AnswerOptions): Promise<void> {
  return withAgent(target, options, async (call, agent) => {
    const question = options.question ?? agent.question?.id ?? null;
    const label = await call('answer', { id: agent.id, option, question });
    console.log(`Chose "${oneLine(label)}" for ${describe(agent)}.`);
  });
}
