// What the options of a dialog mean, judged by their labels and never by their position. Pure.
import type { Effect } from './board';
import type { DialogType } from './verdict';

/** Whole labels only, so that a label that is new to us is never taken for a single allow. */
const ALLOWS_ONCE =
  /^(?:\(y\)es|run|yes(?:, (?:proceed|allow(?: once)?))?|(?:allow|approve|accept|run)(?: once)?)$/i;
/** These start the work, and leave the agent asking as it did before. */
const ACCEPTS_PLAN = /^yes, (?:implement this plan|(?:and )?manually (?:approve|accept) edits)$/i;
const DENIES =
  /^(?:\(n\)o|no|deny|reject|decline|cancel|don['’]t (?:trust|allow)|continue without)(?:$|[ ,])/i;
const LASTS = new RegExp(
  [
    /\b(?:always|don['’]t ask again|without asking|remember|allowlist|trust|bypass|yolo)\b/,
    /\b(?:session|conversation|project|all|future)\b|\(a\)ll|\(d\)on['’]t ask/,
    /\bauto(?:matically|[- ](?:mode|accept|approve|run))\b|\b(?:switch to|restore previous)\b/,
    /^yes, (?:i accept|allow external imports)$|^use this mcp server$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const NEGATIVE = /^(?:never|always (?:deny|reject)|skip|exit|quit)\b/i;
const TAKES_TEXT =
  /^(?:Type (?:something|your|here)|Tell \w+ what to change|Enter a custom|Other \(type|None of the above$)/i;

/** Whether choosing the option means typing into it. */
export function takesText(label: string): boolean {
  return TAKES_TEXT.test(label);
}

function effectOf(label: string, type: DialogType, labels: string[]): Effect | null {
  // The model writes the options of a question, so even "Yes" grants nothing.
  if (type === 'question') return null;
  // The second step of an "always allow". Its Cancel only goes back to the first.
  if (labels.includes('Confirm')) return label === 'Confirm' ? 'allow-always' : null;
  if (NEGATIVE.test(label)) return null;
  if (DENIES.test(label)) return /\b(?:always|never|ask again)\b/i.test(label) ? null : 'deny';
  if (type === 'plan' && takesText(label)) return 'deny';
  if (LASTS.test(label)) return 'allow-always';
  // A yes to a start-up dialog is usually remembered.
  if (type === 'other') return null;
  return ALLOWS_ONCE.test(label) || (type === 'plan' && ACCEPTS_PLAN.test(label)) ? 'allow' : null;
}

export function optionsOf(
  type: DialogType,
  labels: string[],
): { label: string; effect: Effect | null }[] {
  return labels.map((label) => ({ label, effect: effectOf(label, type, labels) }));
}

/** The option that allows once or denies, counted from 0. Null if none does, or several allow. */
export function indexOfEffect(
  options: { effect: Effect | null }[],
  effect: 'allow' | 'deny',
): number | null {
  const [first, ...others] = options.flatMap((one, index) => (one.effect === effect ? index : []));
  return first === undefined || (effect === 'allow' && others.length > 0) ? null : first;
}
