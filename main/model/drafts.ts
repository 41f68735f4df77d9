// What the person has typed in the popover, and has neither sent nor discarded.
import * as z from 'zod';

const draftSchema = z.object({
  key: z.string(),
  field: z.enum(['message', 'label']),
  /** Enough to name the agent after its row has gone, and to recognise it under a new id. */
  to: z.object({
    id: z.string(),
    name: z.string(),
    host: z.string(),
    kind: z.string(),
    conversation: z.string().nullable(),
  }),
  text: z.string(),
});

/** A null field has not been chosen yet. Bypass is left out, because it is never remembered. */
const formSchema = z.object({
  task: z.string(),
  kind: z.string().nullable(),
  host: z.string().nullable(),
  folder: z.string().nullable(),
  /** These three are absent from the files of earlier versions. */
  name: z.string().optional(),
  base: z.string().optional(),
  here: z.boolean().optional(),
});

export const draftsSchema = z.object({ texts: z.array(draftSchema), form: formSchema });

export type Draft = z.infer<typeof draftSchema>;
export type NewAgentForm = z.infer<typeof formSchema>;
export type Drafts = z.infer<typeof draftsSchema>;
