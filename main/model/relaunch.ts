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

export const storedLaunchSchema = z.union([
  commandSchema.extend({
    /** The variables that its kind lists as safe, and the names of the others that it was given. */
    env: z.record(z.string(), z.string()),
    lost: words,
    /** Those of `lost` that it had from its shell. */
    inherited: words,
    /** The pid of the shell that started it, and a program such as a sandbox around that shell. */
    shell: z.number().nullable(),
    within: z.string().nullable(),
  }),
  z.object({ refusal: z.string() }),
]);

export type Command = z.infer<typeof commandSchema>;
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
