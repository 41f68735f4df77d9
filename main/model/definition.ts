import { z } from 'zod';
import { SCREEN_STATES } from './verdict';

export const ruleSchema = z.looseObject({ id: z.string().min(1), state: z.enum(SCREEN_STATES) });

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
