// Reading the board, and finding an agent or a pane on it.
import * as z from 'zod';
import type { Agent, Board } from '../../board';
import { IN_CALLER, nothing, operation, READS, target } from '../operation';

export const BOARD_OPERATIONS = {
  getBoard: operation<Board>()(nothing, READS),
  /** With `prefersClosed`, a closed agent in the pane or session is chosen over running ones. */
  findAgent: operation<Agent>()(target.extend({ prefersClosed: z.boolean().optional() }), READS),
  /** The agent that runs this command, or else the one in its pane. */
  findCallingAgent: operation<string>()(nothing, IN_CALLER),
  /** The agents that a message could go to. */
  listRecipients: operation<Agent[]>()(nothing, READS),
  /** Returns a pane's key, to pass to `pinPane`. The pane need not hold an agent. */
  findPane: operation<string>()(target, READS),
};
