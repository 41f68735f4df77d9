// What an agent, or a script on its behalf, says of its own state.
import * as z from 'zod';
import type { DialogType } from './verdict';

export const REPORTED_STATES = ['blocked', 'error', 'retrying', 'working', 'idle'] as const;
export type ReportedState = (typeof REPORTED_STATES)[number];

/** A state as an agent's own files or API give it. */
export interface NativeStatus {
  state: ReportedState;
  reason: string | null;
  /** What it waits for, if it is blocked. */
  dialog?: DialogType;
  /** The file or address, and what it said, for `explain`. */
  evidence: string;
  /** Tied to the agent's process. One that is not counts only where the screen says nothing. */
  sure: boolean;
  /** A file that the agent rewrites at each change of state, so that it can be watched. */
  file?: string;
  /** When it began to wait for an answer, by its own clock. */
  askedAt?: number | null;
  background?: boolean;
  interrupted?: boolean;
}

/** What `report` and the installed hooks write. It names its agent in any of three ways. */
export const reportSchema = z.object({
  version: z.literal(1),
  state: z.enum(REPORTED_STATES),
  reason: z.string().optional(),
  interrupted: z.boolean().optional(),
  agent: z.string().optional(),
  conversation: z.string().optional(),
  pid: z.number().optional(),
});

export type Report = z.infer<typeof reportSchema> & { at: number };
