// A request as the agent's own records or API give it.
import type { DialogType } from './verdict';

/** A body of more characters than this, as JSON, is left off the board and is not complete. */
export const MAX_BODY_LENGTH = 200_000;

export interface FormQuestion {
  question: string;
  /** Several options may be chosen. */
  multiple: boolean;
  options: { label: string; description: string | null }[];
}

/** What is asked, in the form in which it is best read. */
export type RequestBody =
  | { form: 'command'; command: string; cwd: string | null; description: string | null }
  /** Each `diff` is the hunks of a unified diff. */
  | { form: 'edit'; files: { path: string; diff: string }[] }
  | { form: 'plan'; markdown: string }
  /** Any other tool, such as one of an MCP server. `input` is its arguments as JSON. */
  | { form: 'tool'; name: string; input: string }
  | { form: 'questions'; questions: FormQuestion[] };

export interface NativeRequest {
  /** The agent's own id for it. */
  id: string;
  type: DialogType;
  body: RequestBody;
  /** False if what will run can differ from `body`, as when a hook may rewrite it. */
  isExact: boolean;
  /** It can be answered by its id, with no keystroke. */
  hasChannel: boolean;
  /** How many other open requests the agent would deny together with it. */
  deniesOthers?: number;
  /** Where its reader sends the answer. */
  channel?: string;
}
