import * as z from 'zod';

export const mergeRequestSchema = z.object({
  /** GitHub writes its number as `#12`, GitLab as `!12`. */
  forge: z.enum(['github', 'gitlab']),
  number: z.number(),
  title: z.string(),
  url: z.url({ protocol: /^https?$/ }),
  state: z.enum(['open', 'draft', 'merged', 'closed']),
  /** The target branch. */
  base: z.string(),
  /** Null if it has no checks. */
  pipeline: z.enum(['passed', 'failed', 'running']).nullable(),
});

export type MergeRequest = z.infer<typeof mergeRequestSchema>;
