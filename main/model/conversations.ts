// The hooks and the labels of conversations.

export const HOOK_ACTIONS = ['install', 'uninstall'] as const;
export type HookAction = (typeof HOOK_ACTIONS)[number];

export interface HookStatus {
  kind: string;
  /** The agent's own file that holds, or would hold, the hooks. */
  file: string;
  installed: boolean;
  /** Why the file cannot be changed, such as that it is not valid JSON. */
  fault: string | null;
}

/** What installing or uninstalling would do, to show before it is done. */
export interface HookChange {
  kind: string;
  action: HookAction;
  file: string;
  /** The changed lines with a little context. Empty if there is nothing to do. */
  diff: { change: 'added' | 'removed' | 'same' | 'gap'; text: string }[];
  /** Names the file as it was read, so that a change is made only as it was shown. */
  basis: string;
  /** What the person has to do afterwards, such as trust the hooks in Codex. */
  note: string | null;
}

export const MAX_LABEL_LENGTH = 80;
