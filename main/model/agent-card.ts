import * as z from 'zod';
import { storedLaunchSchema } from './relaunch';

const text = z.string().nullable();

/**
 * An agent's identity and location, stored so that its row can be drawn after its process exits.
 */
export const cardSchema = z.object({
  kind: z.string(),
  host: z.string(),
  name: z.string(),
  title: text,
  cwd: text,
  project: text,
  repository: text,
  branch: text,
  /** The checkout's `HEAD` when the agent was first seen in it. See `Checkout.firstHead`. */
  firstHead: text.default(null),
  conversation: text,
  /** The conversation's transcript or database, and the file that `TA_LOG` names. */
  record: text,
  log: text,
  /** The environment variables that say where the agent keeps its files. A resume needs them. */
  env: z.record(z.string(), z.string()),
  /** How the agent was started. Null until it has a conversation. */
  launch: storedLaunchSchema.nullable().default(null),
  /** The restricted mode that the agent was last seen in, such as `plan`. */
  mode: text.default(null),
  lastPromptAt: z.number().nullable(),
  child: z.boolean(),
  /** The agent that started this one, the agent that started that one, and so on. */
  ancestors: z.array(z.string()),
  process: z.object({ pid: z.number(), started: z.string() }).nullable(),
  /** The conversation of its lead, if it is a teammate. */
  lead: text.default(null),
  /** Its id as a background job. */
  job: text.default(null),
  /** Where it lives while it has no pane. */
  outside: z.enum(['terminal', 'editor', 'background', 'none']).default('none'),
  /** Null for a headless agent. `server` changes when the tmux server is restarted. */
  place: z
    .object({
      socket: z.string(),
      server: z.string(),
      session: z.string(),
      window: z.number(),
      /** Null unless the person chose it. */
      windowName: text.default(null),
      pane: z.string(),
      paneIndex: z.number(),
      panePid: z.number(),
    })
    .nullable(),
});

export type Card = z.infer<typeof cardSchema>;
