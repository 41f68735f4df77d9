// Types for relaunching an agent, which means restarting or resuming it.
import * as z from 'zod';

const words = z.array(z.string());

const commandSchema = z.object({
  /** The agent's wrapper, if it has one, followed by its program. */
  program: words,
  /** A subcommand or an operand that comes before the conversation. */
  lead: words,
  flags: words,
  folder: z.string(),
  takesConversation: z.boolean(),
  bypass: z.boolean(),
  /** Flags that the wrapper adds by itself and that turn safety checks off. */
  wrapperLifts: words,
  /** Words that were taken for the value of an unknown flag, but could be a first prompt. */
  unsure: words,
  /** Warnings that the user has to accept before the command runs, as sentences. */
  doubts: words,
});

const variablesSchema = z.object({
  /** The environment variables that the agent's kind lists as safe to store. */
  env: z.record(z.string(), z.string()),
  /** The names of all the agent's variables, so that a relaunch adds no others. Null if unknown. */
  names: words.nullable().default(null),
  /** The names of variables whose values were not stored, and that a new pane may lack. */
  lost: words,
  /** The names in `lost` that the agent's shell already had when the shell started. */
  inherited: words,
  /** The names in `lost` that had a different value when the agent's shell started. */
  overriding: words.default([]),
  /** Checksums of the `lost` variables that a relaunched agent must not get with another value. */
  checksums: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.number()).default({}),
});

export const storedLaunchSchema = z.union([
  commandSchema.extend({
    ...variablesSchema.shape,
    /** The pid of the agent's shell. `within` is a program around that shell, such as a sandbox. */
    shell: z.number().nullable(),
    within: z.string().nullable(),
    /**
     * The agent's tmux server had different privileges from a server that Panelight would start.
     */
    isServerConfined: z.boolean().default(false),
  }),
  z.object({ refusal: z.string() }),
]);

export type Command = z.infer<typeof commandSchema>;
export type StoredVariables = z.infer<typeof variablesSchema>;
export type StoredLaunch = z.infer<typeof storedLaunchSchema>;

/** What would be run, for a person to agree to. */
export interface RelaunchPlan {
  /** As it would be typed, with secrets masked. */
  command: string;
  folder: string;
  notes: string[];
  /** The plan has warnings, so a resume needs confirmation. A restart always needs it. */
  hasWarnings: boolean;
  /** Identifies this exact command, so that a confirmation applies only to the command shown. */
  basis: string;
}

/** What became of one agent when all were resumed. */
export type ResumeOutcome = { id: string } & (
  | { status: 'resumed'; pane: string; notes: string[] }
  /** Its plan has warnings, and its `basis` was not among those agreed to. */
  | { status: 'unconfirmed'; plan: RelaunchPlan }
  | { status: 'failed'; message: string }
);

/**
 * Unless `agreed` is the `basis` of the current plan, the operation does nothing and returns that
 * plan. A resume whose plan has no notes runs at once.
 */
export const relaunchRequest = z.strictObject({
  id: z.string().max(64),
  agreed: z.string().max(64).optional(),
});
