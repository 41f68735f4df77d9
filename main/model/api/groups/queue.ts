// What the person can do about a need without touching the agent.
import * as z from 'zod';
import { REPORTED_STATES } from '../../evidence';
import { agent, FILES_ONLY, nothing, operation, text } from '../operation';

const minutes = z.number().positive().max(10_080);

export const QUEUE_OPERATIONS = {
  dismiss: operation()(agent),
  /** Takes the queue as the person saw it. Dismisses those that can be, and returns their ids. */
  dismissAll: operation<string[]>()(z.strictObject({ ids: z.array(agent.shape.id) })),
  markUnseen: operation()(agent),
  snooze: operation()(agent.extend({ minutes })),
  setMuted: operation()(agent.extend({ muted: z.boolean() })),
  /** An empty label removes the label. */
  setLabel: operation()(agent.extend({ label: text })),
  /** Removes the row of an agent whose process is gone. */
  forget: operation()(agent),
  /** `minutes: null` pauses until `unpause`. */
  pause: operation()(z.strictObject({ minutes: minutes.nullable() }), FILES_ONLY),
  unpause: operation()(nothing, FILES_ONLY),
  report: operation()(agent.extend({ state: z.enum(REPORTED_STATES), reason: text.optional() })),
};
