// What Panelight remembers between runs. Times are milliseconds since 1970.
import * as z from 'zod';
import { cardSchema } from './agent-card';
import { EMPTY_ALERT_LOG, alertLogSchema } from './alert-log';
import { NEEDY_STATES, STATES } from './states';

export const FACTS_VERSION = 1;

const requestSchema = z.object({
  /** The same as `Question.id` on the board. */
  id: z.string(),
  /** A hash of the request's exact text, as last drawn. */
  text: z.string().nullable(),
  /** The size of the pane when that text was drawn. */
  size: z.string().default(''),
  /** When the agent's own record says that it asked. */
  askedAt: z.number().nullable(),
  /** False while `askedAt` may still be the time of the previous request. */
  isOwnTime: z.boolean(),
  /** The agent's own id for the request, once that is known. */
  native: z.string().optional(),
});

const episodeSchema = z.object({
  id: z.string(),
  state: z.enum(NEEDY_STATES),
  since: z.number(),
  /** A hash of the question or the error, to tell a new one from a redraw of the same one. */
  subject: z.string().nullable(),
  /** The subject as first read. A resize can change `subject`, but never this. */
  firstSubject: z.string().nullable(),
  seen: z.boolean(),
  /**
   * Marked unseen by the user. Looking at the pane counts again only after it has been out of view.
   */
  heldUnseen: z.boolean(),
  /**
   * Counted as seen only because the pane was in view just after some input. The user may have
   * left.
   */
  glimpsed: z.boolean(),
  snoozedUntil: z.number().nullable(),
  resetsAt: z.number().nullable(),
  request: requestSchema.nullable().default(null),
});

const agentFactsSchema = z.object({
  state: z.enum(STATES),
  since: z.number(),
  episode: episodeSchema.nullable(),
  muted: z.boolean(),
  /** A turn has begun and has not ended yet. */
  inTurn: z.boolean(),
  /** A hash of the screen on which a stuck agent stalled. */
  stalledOn: z.string().nullable(),
  /** How many requests the agent has made, so that the same text asked twice gets two ids. */
  requests: z.number().default(0),
});

/** An agent that exited at `since`. It has an episode if it is known to have crashed. */
const closedSchema = agentFactsSchema.extend({
  card: cardSchema,
  reason: z.string().nullable(),
  /** It went down with its tmux server or the machine, and has not been resumed or left closed. */
  interrupted: z.boolean().default(false),
});

const pauseSchema = z.object({ until: z.number().nullable() });

export const factsSchema = z.object({
  version: z.literal(FACTS_VERSION),
  agents: z.record(z.string(), agentFactsSchema),
  cards: z.record(z.string(), cardSchema).default({}),
  closed: z.record(z.string(), closedSchema).default({}),
  /** Pairs of an agent's or a conversation's id and its label, oldest first. */
  labels: z.array(z.tuple([z.string(), z.string()])).default([]),
  pause: pauseSchema.nullable(),
  /** The alert log. The key is part of the stored format. */
  ledger: alertLogSchema,
});

export type KnownRequest = z.infer<typeof requestSchema>;
export type Episode = z.infer<typeof episodeSchema>;
export type AgentFacts = z.infer<typeof agentFactsSchema>;
export type Closed = z.infer<typeof closedSchema>;
export type PauseFact = z.infer<typeof pauseSchema>;
export type Facts = z.infer<typeof factsSchema>;

export const NO_FACTS: Facts = {
  version: FACTS_VERSION,
  agents: {},
  cards: {},
  closed: {},
  labels: [],
  pause: null,
  ledger: EMPTY_ALERT_LOG,
};
