import * as z from 'zod';
import { storedLaunchSchema } from './relaunch';

const text = z.string().nullable();

/** Who and where an agent is: all that its row needs once its process has gone. */
export const cardSchema = z.object({
  kind: z.string(),
  host: z.string(),
  name: z.string(),
  title: text,
  cwd: text,
  project: text,
  repository: text,
  branch: text,
  conversation: text,
  /** The conversation's transcript or database, and the file that `TA_LOG` names. */
  record: text,
  log: text,
  /** The variables that say where the agent keeps its files, which a resume needs again. */
  env: z.record(z.string(), z.string()),
  /** How it was started. Null until it has a conversation. */
  launch: storedLaunchSchema.nullable().default(null),
  /** The limited mode that it was last seen in, such as `plan`. */
  mode: text.default(null),
  lastPromptAt: z.number().nullable(),
  child: z.boolean(),
  /** The agents above it, nearest first. */
  ancestors: z.array(z.string()),
  process: z.object({ pid: z.number(), started: z.string() }).nullable(),
  /** Null for a headless agent. `server` tells one run of tmux from the next. */
  place: z
    .object({
      socket: z.string(),
      server: z.string(),
      session: z.string(),
      window: z.number(),
      pane: z.string(),
      paneIndex: z.number(),
      panePid: z.number(),
    })
    .nullable(),
});

export type Card = z.infer<typeof cardSchema>;
