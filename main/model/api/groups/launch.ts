// Starting an agent, and starting it again.
import * as z from 'zod';
import type { Launch, LaunchChoices, LaunchStep } from '../../launch';
import { relaunchRequest, type RelaunchPlan, type ResumeOutcome } from '../../relaunch';
import { IN_CALLER, nothing, operation, READS, text } from '../operation';

const hashes = z.array(z.string().max(64)).max(1000);
const launch = z.strictObject({ launch: z.string().max(64) });

/** The pane in which a restarted or resumed agent now runs. */
export interface Relaunched {
  pane: string;
  /** The key to pass to `showPane`. */
  paneKey: string;
}

export const RELAUNCH_OPERATIONS = {
  restart: operation<RelaunchPlan | Relaunched>()(relaunchRequest),
  /**
   * Runs in the caller, because a tmux server that it starts inherits the starter's environment.
   */
  resume: operation<RelaunchPlan | Relaunched>()(relaunchRequest, IN_CALLER),
  /** Resumes every `interrupted` agent. `agreed` holds the `basis` of each confirmed plan. */
  resumeAll: operation<ResumeOutcome[]>()(
    z.strictObject({
      agreed: hashes,
      /** Only these agents, so that a second round does not repeat those that failed. */
      ids: hashes.optional(),
    }),
    IN_CALLER,
  ),
  /** Declines the offer to resume them all. Each can still be resumed by itself. */
  leaveClosed: operation()(nothing),
};

export const LAUNCH_OPERATIONS = {
  launchChoices: operation<LaunchChoices>()(nothing, READS),
  /** Returns at once. `launches` and `awaitLaunch` give its progress. */
  startAgent: operation<Launch>()(
    z.strictObject({
      /** A GitHub issue number, as `42` or `#42`, or a prompt. */
      task: text,
      /** Defaults to the kind chosen in the settings. */
      kind: text.optional(),
      /** `local`, or the `host` of a row. */
      host: text,
      /** Any folder of the repository. It may start with `~`. */
      folder: z.string().min(1).max(4096),
      bypass: z.boolean(),
      /**
       * The socket of the tmux server for the new session. Defaults to the host's default server.
       */
      socket: text.optional(),
      /** The name of the worktree and the session. Defaults to one made from the task. */
      name: z.string().max(200).optional(),
      /** The ref at which the new branch starts. Defaults to the main checkout's `HEAD`. */
      base: z.string().min(1).max(1000).optional(),
      /** Starts the agent in `folder`, and makes no worktree or branch. Excludes `base`. */
      here: z.boolean().optional(),
    }),
    IN_CALLER,
  ),
  /** The running launches, and the ended ones that have not been cleared. Oldest first. */
  launches: operation<Launch[]>()(nothing, IN_CALLER),
  /** Waits until a step changes or the launch ends. Returns the changes since the last call. */
  awaitLaunch: operation<{ launch: Launch; changes: LaunchStep[]; firstMessage: string | null }>()(
    launch,
    IN_CALLER,
  ),
  /** Stops a running launch and undoes what it created. The launch then shows as failed. */
  cancelLaunch: operation()(launch, IN_CALLER),
  /** Removes an ended launch from the list. */
  clearLaunch: operation()(launch, IN_CALLER),
};
