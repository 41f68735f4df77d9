// Answering, sending to and stopping a running agent.
import * as z from 'zod';
import type { FilledAction, FollowUp, SendResult } from '../../actions';
import { agent, IN_CALLER, operation, text } from '../operation';

export const ACTING_OPERATIONS = {
  /**
   * Chooses an option, counted from 1, and returns its label once the dialog has closed. Nothing is
   * sent if the dialog's id is no longer `question`. A null `question` means the one on the board.
   */
  answer: operation<string>()(
    agent.extend({ question: text.nullable(), option: z.int().min(1), label: text.optional() }),
  ),
  /** Takes about a second. Fails without typing if the agent shows a dialog or has unsent input. */
  send: operation<SendResult>()(agent.extend({ text, confirmed: z.boolean() })),
  /** What the agent does after a `send`. Takes up to ten seconds. */
  followUp: operation<FollowUp>()(agent),
  /** With `askForge`, waits for GitHub or GitLab if the branch's merge request is not known yet. */
  savedActions: operation<FilledAction[]>()(
    agent.extend({ askForge: z.boolean().optional() }),
    IN_CALLER,
  ),
  stop: operation()(agent),
};
