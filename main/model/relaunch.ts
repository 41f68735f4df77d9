// Bringing an agent back, by restart or by resume.
import * as z from 'zod';

const words = z.array(z.string());

const commandSchema = z.object({
  /** Its wrapper, if it has one, and its program. */
  program: words,
  /** A subcommand or an operand that comes before the conversation. */
  lead: words,
  flags: words,
  folder: z.string(),
  takesConversation: z.boolean(),
  bypass: z.boolean(),
  /** The flags that its wrapper adds by itself, and that switch checks off. */
  wrapperLifts: words,
  /** Words that were taken for the value of an unknown flag, but could be a first prompt. */
  unsure: words,
  /** What a person has to agree to, in sentences. */
  doubts: words,
});

const variablesSchema = z.object({
  /** The variables that its kind lists as safe. */
  env: z.record(z.string(), z.string()),
  /** The names of all that it had, so that it gets no other. Null if they are not known. */
  names: words.nullable().default(null),
  /** Those that were not stored, and that a new pane may not have. */
  lost: words,
  /** Those of `lost` that its shell was started with. */
  inherited: words,
  /** Those of `lost` for which its shell was started with another value. */
  overriding: words.default([]),
  /** For those of `lost` that it must not get with another value. */
  checksums: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.number()).default({}),
});

export const storedLaunchSchema = z.union([
  commandSchema.extend({
    ...variablesSchema.shape,
    /** The pid of the shell that started it, and a program such as a sandbox around that shell. */
    shell: z.number().nullable(),
    within: z.string().nullable(),
    /** Its tmux server had other rights than one that Panelight would start. */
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
  /** A resume needs a yes only with this. A restart always does. */
  doubtful: boolean;
  /** Differs for any other command, so that a yes holds only for the one that was shown. */
  basis: string;
}

/**
 * Unless `agreed` is the `basis` of the present plan, it does nothing and gives that plan. A resume
 * whose plan has no notes runs at once.
 */
export const relaunchRequest = z.strictObject({
  id: z.string().max(64),
  agreed: z.string().max(64).optional(),
});
