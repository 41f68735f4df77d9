// What an agent asks, as the board shows it.
import type { Answer } from './answer';
import type { RequestBody } from './request';
import type { DialogType } from './verdict';
import { plural } from './wording';

/**
 * What the text of a request lacks. `part`: some of it is out of view. `spacing`: all of it shows,
 * but the pane wraps it, so a line break may stand for a space or for nothing. `unchecked`: it is
 * not known whether this sort of dialog shows all that it would allow.
 */
export type Missing = 'part' | 'spacing' | 'unchecked';

/** `allow` grants this one request. `allow-always` grants any lasting right or mode. */
export type Effect = 'allow' | 'allow-always' | 'deny';

export interface Question {
  /** Stays the same through redraws and restarts, and differs for every request. */
  id: string;
  type: DialogType;
  text: string;
  /** The request as the agent's own records give it. Null if only the screen tells. */
  body: RequestBody | null;
  /** Whether `text` is exactly the whole request. If not, `missing` says why. */
  complete: boolean;
  missing: Missing | null;
  /** Empty for a question asked in prose at the end of a turn. */
  options: { label: string; effect: Effect | null }[];
  /** Its options are checkboxes, so several can be chosen. */
  hasBoxes?: boolean;
  /** It can be answered by its id, with no pane. */
  hasChannel?: boolean;
  /** How many other open requests a denial would deny too, where that is known. */
  deniesOthers?: number;
}

/** What to agree to before this answer is sent with `confirmed`, if it denies other requests too. */
export function denialWarning({ options, deniesOthers }: Question, answer: Answer): string | null {
  if (!deniesOthers || answer.by === 'form') return null;
  const effect = answer.by === 'effect' ? answer.effect : options[answer.option - 1]?.effect;
  return effect === 'deny'
    ? `It can deny ${plural(deniesOthers, 'other open request')} too.`
    : null;
}

/** The folder in which a command would run, unless that is the agent's own. `text` may not name it. */
export function otherFolderOf({ body }: Question, own: string | null): string | null {
  return body?.form === 'command' && body.cwd !== own ? body.cwd : null;
}
