// What a person can answer to a request.
import * as z from 'zod';
import { MAX_MESSAGE_LENGTH } from './actions';

const text = z.string().max(MAX_MESSAGE_LENGTH).optional();
/** Counted from 1. */
const option = z.int().min(1);

const formAnswer = z.strictObject({ options: z.array(option).max(100), text });

export const answerSchema = z.discriminatedUnion('by', [
  /** Allow once, or deny. `text` is the reason for a denial, or feedback on a plan. */
  z.strictObject({ by: z.literal('effect'), effect: z.enum(['allow', 'deny']), text }),
  /** One option, as its key would choose it. `text` is typed if the option asks for text. */
  z.strictObject({ by: z.literal('option'), option, label: z.string().optional(), text }),
  /**
   * For each question of a form, in order, the chosen options or a typed answer. Boxes that are not
   * listed are cleared. The form is then submitted.
   */
  z.strictObject({
    by: z.literal('form'),
    answers: z.array(formAnswer).min(1).max(100),
  }),
]);

export type Answer = z.infer<typeof answerSchema>;
export type FormAnswer = z.infer<typeof formAnswer>;
