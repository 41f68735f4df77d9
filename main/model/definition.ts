// The format of a rule, as docs/reference/rules.md describes it to users.
import * as z from 'zod';
import { DIALOG_TYPES, SCREEN_STATES } from './verdict';

export const MAX_PATTERN_LENGTH = 500;
export const MAX_PATTERN_DEPTH = 6;
const MAX_CONDITIONS = 8;

/** The parts of a pane that a rule can read. One that is not on screen matches nothing. */
export const REGIONS = [
  'dialog',
  'hints',
  'input',
  'footer',
  'status',
  'entry',
  'conversation',
  'last-line',
  'screen',
  'title',
  'command',
  'job',
] as const;

export type Region = (typeof REGIONS)[number];

export const REGION_DESCRIPTIONS: Record<Region, string> = {
  dialog: 'What stands in place of the input box, without its frame',
  hints: 'The last paragraph of the dialog, where its keys are listed',
  input: 'The live input box',
  footer: 'The lines below the input box',
  status: 'The line above the input box or the dialog',
  entry: 'The latest entry of the conversation',
  conversation: 'Everything above the input box or the dialog',
  'last-line': 'The last line that is not blank',
  screen: 'The whole screen',
  title: 'The title of the pane',
  command: 'The command line of the process, one argument a line',
  job: 'The command that the process runs in the foreground',
};

/** An escape, a character class, or spaces that no quantifier follows. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]| +(?![ *+?{])/gsu;
const ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\z': '(?![^])' };

/** A space matches any white space, so that a pattern survives wrapping. */
export function compilePattern(pattern: string): RegExp {
  const source = pattern.replace(TOKEN, (token) =>
    token.startsWith(' ') ? '\\s+' : (ANCHORS[token] ?? token),
  );
  return new RegExp(source, 'imu');
}

function depthOf(pattern: string): number {
  let depth = 0;
  let deepest = 0;
  for (const character of pattern.replace(TOKEN, '')) {
    if (character === '(') deepest = Math.max(deepest, ++depth);
    if (character === ')') depth--;
  }
  return deepest;
}

function patternFault(pattern: string): string | null {
  if (pattern.trim() === '') return 'the pattern is empty';
  if (pattern.length > MAX_PATTERN_LENGTH) {
    return `the pattern is longer than ${MAX_PATTERN_LENGTH} characters`;
  }
  if (depthOf(pattern) > MAX_PATTERN_DEPTH) {
    return `the pattern nests groups more than ${MAX_PATTERN_DEPTH} deep`;
  }
  try {
    compilePattern(pattern);
    return null;
  } catch (error) {
    // The engine's message quotes the translated pattern, and ends with the reason.
    return `not a valid pattern: ${String(error).split(': ').at(-1)?.toLowerCase()}`;
  }
}

const patternSchema = z.string().superRefine((pattern, context) => {
  const message = patternFault(pattern);
  if (message !== null) context.addIssue({ code: 'custom', message });
});

const conditionSchema = z.strictObject({ region: z.enum(REGIONS), pattern: patternSchema });
const conditionsSchema = z.array(conditionSchema).max(MAX_CONDITIONS).optional();

export const ruleSchema = z.strictObject({
  id: z.string().regex(/^[\w.-]{1,60}$/, 'use up to 60 letters, digits, ".", "_" or "-"'),
  state: z.enum(SCREEN_STATES),
  ...conditionSchema.shape,
  /** Each of these must match too. */
  and: conditionsSchema,
  /** None of these may match. */
  unless: conditionsSchema,
  /** Applies only while the screen keeps changing, or only once it has stopped. */
  output: z.enum(['changing', 'quiet']).optional(),
  /** For people. A group named `reason` in a pattern takes its place. */
  reason: z.string().trim().min(1).max(200).optional(),
  /** What a `blocked` rule's dialog asks for. Left out, it is `other`. */
  dialog: z.enum(DIALOG_TYPES).optional(),
  activity: z.enum(['thinking', 'executing']).optional(),
  /** The person ended the turn. */
  interrupted: z.boolean().optional(),
  /** An overlay may be covering another state, so one that is already known is kept. */
  guess: z.boolean().optional(),
});

export type Condition = z.infer<typeof conditionSchema>;
export type Rule = z.infer<typeof ruleSchema>;

/** How far the rules of a kind have been checked. */
export type Verification =
  { level: 'live'; version: string } | { level: 'screens' } | { level: 'docs' };

/** A kind as the preferences window lists it. */
export interface KindSummary {
  id: string;
  label: string;
  builtIn: boolean;
  enabled: boolean;
  processNames: string[];
  /** Whose rules it uses: `generic`, `shell`, `auto` or the id of a kind. */
  detector: string;
  /** Null for a kind that the user added. */
  verification: Verification | null;
  /** The rules that it has before the user's own are applied. */
  baseRules: Rule[];
}
