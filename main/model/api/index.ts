// The table of all operations, and the types derived from it.
import type * as z from 'zod';
import type { Operation } from './operation';
import * as groups from './operations';
import { WINDOW_OPERATIONS } from './window-operations';

export const OPERATIONS = {
  ...groups.BOARD_OPERATIONS,
  ...groups.QUEUE_OPERATIONS,
  ...groups.JUMP_OPERATIONS,
  ...groups.ACTING_OPERATIONS,
  ...groups.RELAUNCH_OPERATIONS,
  ...groups.LAUNCH_OPERATIONS,
  ...groups.TASK_OPERATIONS,
  ...groups.CONVERSATION_OPERATIONS,
  ...groups.TIMELINE_OPERATIONS,
  ...groups.RULE_OPERATIONS,
  ...groups.SETUP_OPERATIONS,
  ...groups.COPY_OPERATIONS,
  ...WINDOW_OPERATIONS,
};

type Table = typeof OPERATIONS;

export type OperationName = keyof Table;
export type Payload<Name extends OperationName> = z.infer<Table[Name]['payload']>;
export type Reply<Name extends OperationName> =
  Table[Name] extends Operation<z.ZodType, infer Value> ? Value : never;

/** A refusal or a failure is returned as a message for the user, not thrown. */
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; message: string };

/** Runs an operation in this process or in the owner. Rejects with a message for the user. */
export type Call = <Name extends OperationName>(
  name: Name,
  payload: Payload<Name>,
  /** Turns false once the caller has given up. No key is sent after that. */
  isWanted?: () => boolean,
) => Promise<Reply<Name>>;

/** The functions that implement a group of operations. */
export type Handlers<Group> = {
  [Name in keyof Group & OperationName]: (
    payload: Payload<Name>,
    isWanted: () => boolean,
  ) => Reply<Name> | Promise<Reply<Name>>;
};

export function isOperationName(name: unknown): name is OperationName {
  return typeof name === 'string' && Object.hasOwn(OPERATIONS, name);
}
