// Answering, sending to and stopping a running agent.
import * as z from 'zod';
import type { FilledAction, FollowUp, HoldResult, SendResult, WaitResult } from '../../actions';
import { answerSchema } from '../../answer';
import { STATES } from '../../states';
import { agent, IN_CALLER, nothing, operation, READS, text } from '../operation';

/** The pid of a command that will read the reply. Held messages wait until it has. */
const reader = z.int().positive().optional();
const outgoing = agent.extend({ text, confirmed: z.boolean(), reader });

export const ACTING_OPERATIONS = {
  /**
   * Answers a request, and returns what was chosen once the request has closed. Nothing is sent if
   * its id is no longer `question`. A null `question` means the one on the board. Allowing by effect
   * a request that is not complete needs `confirmed`, and so does a denial that `deniesOthers`.
   */
  answer: operation<string>()(
    agent.extend({
      question: text.nullable(),
      answer: answerSchema,
      confirmed: z.boolean().optional(),
    }),
  ),
  /** Takes about a second. Fails without typing if the agent shows a dialog or has unsent input. */
  send: operation<SendResult>()(outgoing),
  /** Like `send`, but holds the message while the agent works, shows a dialog or has a draft. */
  sendWhenIdle: operation<HoldResult>()(outgoing),
  /** Sends the held messages that their agents can take now. The owner calls it after a poll. */
  sendHeld: operation()(nothing),
  /** Removes one held message, or all of the agent's, and returns their texts. */
  takeBack: operation<string[]>()(agent.extend({ message: text.optional() })),
  /**
   * Sends a held message when it can, if the owner does not. Rejects if it will not be sent, and
   * takes it back if the agent has an error.
   */
  waitUntilSent: operation()(agent.extend({ message: text }), READS),
  /**
   * Returns when the agent stops working, or is in one of `states`. With no `agent`, when any needs a
   * person. `until` is the time at which to give up. With `reader` it is about the turn of that
   * command's message alone, and rejects once another message has followed.
   */
  wait: operation<WaitResult>()(
    z.strictObject({
      agent: agent.shape.id.optional(),
      states: z.array(z.enum(STATES)).optional(),
      until: z.number().optional(),
      reader,
    }),
    READS,
  ),
  /** What the agent does after a `send`. Takes up to ten seconds. */
  followUp: operation<FollowUp>()(agent),
  /** With `askForge`, waits for GitHub or GitLab if the branch's merge request is not known yet. */
  savedActions: operation<FilledAction[]>()(
    agent.extend({ askForge: z.boolean().optional() }),
    IN_CALLER,
  ),
  stop: operation()(agent),
};
