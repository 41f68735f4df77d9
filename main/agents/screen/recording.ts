// The format of a saved screen, as in test/recordings/ and `explain --save`.
import * as z from 'zod';
import { formatVersion } from '../../model/format-version';

export const RECORDING_FORMAT = 1;

/** `idle` covers a new agent too. `exited` means that no agent is running. */
export const RECORDED_STATES = [
  'blocked',
  'error',
  'retrying',
  'working',
  'idle',
  'exited',
] as const;

/** One screen of an agent, with the state that it was truly in. */
export const recordingSchema = z.object({
  format: formatVersion(RECORDING_FORMAT).optional(),
  /** The id of the kind. */
  agent: z.string().min(1),
  version: z.string().nullish(),
  scenario: z.string().optional(),
  state: z.enum(RECORDED_STATES),
  /** How the state is known. */
  why: z.string().optional(),
  /** False where neither the screen nor the title shows the state. */
  onScreen: z.boolean().optional(),
  /** Why the screen or its label may not be faithful. */
  caveat: z.string().optional(),
  cols: z.number().int().positive().optional(),
  rows: z.number().int().positive().optional(),
  title: z
    .string()
    .nullish()
    .transform((title) => title ?? ''),
  /** What tmux gave as the pane's current command. */
  command: z.string().optional(),
  /** The pane's processes, each after its parent. */
  processes: z.array(z.object({ comm: z.string(), args: z.string() })).optional(),
  screen: z.string(),
});

export type Recording = z.infer<typeof recordingSchema>;
