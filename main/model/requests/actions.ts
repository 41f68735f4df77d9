import * as z from 'zod';
import {
  MAX_MESSAGE_LENGTH,
  type FilledAction,
  type FollowUp,
  type Launch,
  type LaunchChoices,
  type SendResult,
} from '../actions';
import { relaunchRequest, type RelaunchPlan } from '../relaunch';

const agent = z.strictObject({ id: z.string().max(64) });
const launch = z.strictObject({ launch: z.string().max(64) });
const message = z.string().max(MAX_MESSAGE_LENGTH, 'the text is over a million characters long');

export const ACTION_REQUESTS = {
  /**
   * Chooses an option, counted from 1, with `question` and `label` as the page drew them. Resolves
   * once the dialog has gone. It fails, having sent nothing, if the dialog is another by now or an
   * answer is already on its way.
   */
  answer: agent.extend({
    question: z.string().max(64),
    option: z.number().int().min(1).max(99),
    label: z.string().max(2000),
  }),
  /** Takes a second or so. A refusal (a dialog, a draft in the box) fails: keep the text. */
  send: agent.extend({ text: message, confirmed: z.boolean() }),
  /** Ask after `sent`. Takes up to ten seconds. */
  followUp: agent,
  savedActions: agent,
  launchChoices: z.undefined(),
  /** Returns at once. Poll `launches` for its progress. */
  startAgent: z.strictObject({
    /** A GitHub issue number, as `42` or `#42`, or a prompt. */
    task: message,
    kind: z.string().max(40),
    /** `local`, or the `host` of a row. */
    host: z.string().max(300),
    /** Any folder of the repository. It may start with `~`. */
    folder: z.string().min(1).max(4096),
    /** Off unless the person ticked it for this agent. */
    bypass: z.boolean(),
  }),
  /** Those that run, and those that are over and not yet cleared; oldest first. Cheap. */
  launches: z.undefined(),
  /** Ends one that runs, and undoes what it made. It then shows as failed. */
  cancelLaunch: launch,
  /** Takes one that is over off the list. */
  clearLaunch: launch,
  /** The page asks first. Ends the agent's process; its worktree and branch stay. */
  stop: agent,
  /** Stops it, and starts it again as it was. */
  restart: relaunchRequest,
  /** Opens the row's `mergeRequest.url` in the browser. */
  openMergeRequest: agent,
};

export interface ActionReplies {
  send: SendResult;
  followUp: FollowUp;
  savedActions: FilledAction[];
  launchChoices: LaunchChoices;
  startAgent: Launch;
  launches: Launch[];
  restart: RelaunchPlan | null;
}
