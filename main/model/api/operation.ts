// How an operation is declared.
import * as z from 'zod';

/**
 * Which process may run an operation for a command. The pages' calls always run in the app.
 * - `owner`: the running copy, if there is one.
 * - `same-desktop`: the running copy, if it would also open windows on the same desktop.
 * - `caller`: the command's own process, since its PATH, folder or variables count.
 * - `app`: none. It is about the app's windows.
 */
export type RunsIn = 'owner' | 'same-desktop' | 'caller' | 'app';

export interface Traits {
  runsIn: RunsIn;
  /**
   * False if the operation uses only stored files, so that no tmux server has to be polled first.
   */
  usesBoard: boolean;
  /** The operation changes nothing, so it can safely be repeated if its reply is lost. */
  onlyReads: boolean;
}

export interface Operation<Schema extends z.ZodType = z.ZodType, Reply = unknown> extends Traits {
  payload: Schema;
  /** Never set. It carries the type of the reply. */
  reply?: Reply;
}

/** Declares an operation, as in `operation<Details>()(agent, { onlyReads: true })`. */
export function operation<Reply = void>() {
  return <Schema extends z.ZodType>(
    payload: Schema,
    traits: Partial<Traits> = {},
  ): Operation<Schema, Reply> => ({
    ...{ payload, runsIn: 'owner', usesBoard: true, onlyReads: false },
    ...traits,
  });
}

export const READS = { onlyReads: true } as const;
export const nothing = z.undefined();
export const agent = z.strictObject({ id: z.string().max(64) });

export const text = z.string();
/** `tmux` is the caller's `$TMUX`. Inside tmux, a pane id means a pane of that server. */
export const target = z.strictObject({ target: text, tmux: text.optional() });

export const FILES_ONLY = { usesBoard: false } as const;
export const IN_CALLER = { runsIn: 'caller' } as const;
