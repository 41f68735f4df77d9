// What an agent, or a script on its behalf, reports about the agent's state.
import * as z from 'zod';
import type { NativeRequest } from './request';
import type { DialogType } from './verdict';

export const REPORTED_STATES = ['blocked', 'error', 'retrying', 'working', 'idle'] as const;
export type ReportedState = (typeof REPORTED_STATES)[number];

/** A state as an agent's own files or API give it. */
export interface NativeStatus {
  state: ReportedState;
  reason: string | null;
  /** What it waits for, if it is blocked. */
  dialog?: DialogType;
  /** The requests that its dialog may be for, oldest first. Not those known to wait behind it. */
  requests?: NativeRequest[];
  /** It has an open call, and the record cannot tell if that runs or waits for a person. */
  mayBeBlocked?: boolean;
  /** The file or address that was read, and its content. Shown by `explain`. */
  evidence: string;
  /**
   * The status is known to be this process's. If not, it counts only when the screen says nothing.
   */
  sure: boolean;
  /** A file that the agent rewrites at each change of state, so that it can be watched. */
  file?: string;
  /** Each change is pushed through `watcher.changed`, so it need not be polled. */
  isPushed?: boolean;
  /** When the agent began to wait for an answer, by the agent's own clock. */
  askedAt?: number | null;
  background?: boolean;
  interrupted?: boolean;
}

/**
 * What `report` and the installed hooks write. `agent`, `conversation` or `pid` names the agent.
 */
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
