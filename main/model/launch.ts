// Starting a new agent: the form's choices, and the steps of a launch.

/** The choices in the new-agent form. The preferences also use them for the launch commands. */
export interface LaunchChoices {
  kinds: {
    id: string;
    label: string;
    /** The command that is used if the setting `actions.commands` has none for this kind. */
    usualCommand: string;
    /** The flag that bypasses permissions. Null if the kind has none, which hides the choice. */
    bypassFlag: string | null;
  }[];
  /** The projects of the agents on the board. Any other folder can be typed. */
  projects: { host: string; folder: string }[];
}

export const LAUNCH_STEPS = {
  task: 'Read the task',
  check: 'Check that the name is free',
  worktree: 'Make the worktree',
  submodules: 'Fetch submodules',
  copy: 'Copy ignored files',
  setup: 'Run the set-up command',
  session: 'Start the tmux session',
  prompt: "Wait for the agent's prompt",
  deliver: 'Deliver the task',
} as const;

export type LaunchStepId = keyof typeof LAUNCH_STEPS;

export interface LaunchStep {
  id: LaunchStepId;
  /** `needs-you`: the new agent shows a dialog, such as whether to trust the folder. */
  status: 'pending' | 'running' | 'needs-you' | 'done' | 'skipped' | 'failed';
  /** What the step found or created, or why it failed. */
  detail: string | null;
}

/** One run of "new agent". It continues after the page closes. */
export interface Launch {
  id: string;
  status: 'running' | 'done' | 'failed';
  /** Always every step, in order. Their labels are in `LAUNCH_STEPS`. */
  steps: LaunchStep[];
  /** The issue number or prompt as it was given, so that a failure loses nothing. */
  task: string;
  /** Each is null until it is known. */
  branch: string | null;
  worktree: string | null;
  session: string | null;
  agent: string | null;
  /** Set at the end: how the agent responded to the task, or what failed and what was undone. */
  message: string | null;
  /** The pane's last lines, where they explain a failure. */
  lines: string[];
}
