// Reading the board, and finding an agent or a pane on it.
import * as z from 'zod';
import type { Agent, Board } from '../../board';
import { IN_CALLER, nothing, operation, READS, target, text } from '../operation';

export const BOARD_OPERATIONS = {
  getBoard: operation<Board>()(nothing, READS),
  /** Waits for a board whose `digest` is not `after`. */
  nextBoard: operation<{ board: Board; digest: string }>()(z.strictObject({ after: text }), READS),
  findAgent: operation<Agent>()(
    target.extend({
      /** A closed agent that fits is chosen over running ones. */
      prefersClosed: z.boolean().optional(),
      /** The start of a name is enough. Only for a command that reads or jumps. */
      allowsPrefix: z.boolean().optional(),
    }),
    READS,
  ),
  /** The agent that runs this command, or else the one in its pane. */
  findCallingAgent: operation<string>()(nothing, IN_CALLER),
  /** The agents that a message could go to. */
  listRecipients: operation<Agent[]>()(nothing, READS),
  /** Returns a pane's key, to pass to `pinPane`. The pane need not hold an agent. */
  findPane: operation<string>()(target, READS),
};
