import * as z from 'zod';

const savedActionSchema = z.object({
  name: z.string().trim().min(1).max(60),
  text: z.string().trim().min(1).max(20_000),
});

export type SavedAction = z.infer<typeof savedActionSchema>;

const repositorySetupSchema = z.object({
  host: z.string().trim().min(1).max(255).default('local'),
  /** The main checkout. It may start with `~`. */
  path: z.string().trim().min(1).max(4096),
  /** Ignored files and folders to copy from the main checkout, as paths or globs. */
  copy: z.array(z.string().trim().min(1).max(1000)).max(100).default([]),
  /** A shell command that runs in the new worktree. */
  setup: z.string().trim().max(2000).default(''),
});

export type RepositorySetup = z.infer<typeof repositorySetupSchema>;

export const DEFAULT_SAVED_ACTIONS: SavedAction[] = [
  {
    name: 'Rebase',
    text: 'Fetch, then rebase {branch} onto the latest {base}. Resolve any conflicts and run the tests.',
  },
  {
    name: 'Fix the failing pipeline',
    text: 'The pipeline of {mr_url} is failing. Read the logs of the failed jobs, fix the cause on {branch}, and push.',
  },
  {
    name: 'Address review comments',
    text: 'Read the unresolved review comments on {mr_url}, address each of them on {branch}, and push.',
  },
];

export const actionSettings = {
  actions: z
    .object({
      saved: z.array(savedActionSchema).max(50).default(DEFAULT_SAVED_ACTIONS),
      /** The kind that a new agent is, unless another is chosen. */
      defaultKind: z.string().trim().min(1).max(40).default('claude'),
      /** By kind: the shell command that starts it. Missing or empty means its usual one. */
      commands: z.record(z.string(), z.string().trim().max(2000)).default({}),
      /** The shell command that opens a file as text. Its path is added. Empty finds an editor. */
      editor: z.string().trim().max(2000).default(''),
      /** What a new worktree needs before its agent starts, for each repository. */
      repositories: z.array(repositorySetupSchema).max(200).default([]),
      /** Fills `bypassHint` on the rows of agents that ask for permissions. */
      bypassHint: z.boolean().default(false),
      /** Asks `gh` or `glab` for each branch's request. Off, neither is run unasked. */
      mergeRequests: z.boolean().default(true),
      /**
       * Whose git and gh make a new agent's worktree in WSL. `auto` takes those of Windows for a
       * repository on a Windows drive. A page shows this only on Windows.
       */
      wslTools: z.enum(['auto', 'windows', 'wsl']).default('auto'),
    })
    .prefault({}),
};
