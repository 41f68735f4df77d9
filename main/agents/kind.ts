// Applies the user's settings to the built-in definitions.
import type { KindSummary, Rule, Verification } from '../model/definition';
import type { KindSettings, Settings } from '../model/settings';
import type { Definition, Detector, ProcessMatcher } from './definition';
import { BUILT_IN, DETECTORS } from './kinds';
import { PERMISSION } from './kinds/common';
import { generic } from './kinds/generic';
import { shell, SHELL_NAMES } from './kinds/shell';

export interface RuleSet {
  detector: Detector;
  /** The detector's rules with the user's changes, in the order in which they are tried. */
  rules: Rule[];
  /** One for each of the detector's modes. */
  modes: RuleSet[];
}

export interface Kind {
  id: string;
  label: string;
  /** Null unless it is a built-in kind that uses its own rules. */
  verification: Verification | null;
  builtIn: boolean;
  /** A shell is the pane's agent only while it runs no other. */
  isShell: boolean;
  /** The user added it and left its detector automatic, and its name says nothing. */
  mayWrap: boolean;
  /** The id of the kind that it is showing, and whose rules it has for now. */
  wraps?: string;
  process: ProcessMatcher;
  ruleSets: [RuleSet, ...RuleSet[]];
  /** The rules that the user wrote, which run under a time limit. */
  ownRules: ReadonlySet<Rule>;
}

type Kinds = Settings['kinds'];

const DEFINITIONS = new Map([...BUILT_IN, ...DETECTORS].map((each) => [each.id, each]));

/** The definition whose rules a kind uses. */
function ruleDefinitionOf(
  id: string,
  { detector = 'auto', processNames }: KindSettings,
): Definition {
  const names = (processNames ?? [id]).map((name) => name.split('/').at(-1) ?? name);
  return (
    DEFINITIONS.get(detector) ??
    DEFINITIONS.get(id) ??
    BUILT_IN.find(({ process }) => names.some((name) => process.names.includes(name))) ??
    (names.some((name) => SHELL_NAMES.includes(name)) ? shell : generic)
  );
}

/** Rules that were stored before `dialog` existed marked a permission by their reason alone. */
function withDialogType(rule: Rule, source: Definition): Rule {
  const original = source.detectors.flatMap(({ rules }) => rules).find(({ id }) => id === rule.id);
  const implied = rule.reason === PERMISSION.reason ? PERMISSION.dialog : original?.dialog;
  return rule.dialog === undefined && implied !== undefined ? { ...rule, dialog: implied } : rule;
}

function mergeRules(base: Rule[], { rules = [], disabledRules = [] }: KindSettings): Rule[] {
  const added = rules.filter((rule) => !base.some(({ id }) => id === rule.id));
  const kept = base.map((rule) => rules.find(({ id }) => id === rule.id) ?? rule);
  return [...added, ...kept].filter(({ id }) => !disabledRules.includes(id));
}

function processOf(id: string, { processNames }: KindSettings): ProcessMatcher {
  const own = DEFINITIONS.get(id)?.process ?? { names: [id] };
  if (processNames === undefined) return own;
  // Install paths stand for the usual name, and go when the user takes that name away.
  const keepsUsualName = processNames.includes(own.names[0] ?? '');
  return {
    ...(keepsUsualName ? own : { notAgent: own.notAgent, chores: own.chores }),
    names: processNames,
  };
}

function resolveKind(id: string, settings: KindSettings): Kind {
  const own = DEFINITIONS.get(id);
  const source = ruleDefinitionOf(id, settings);
  const builtIn = own !== undefined && BUILT_IN.includes(own);
  const [first, ...others] = source.detectors;
  const rules = (settings.rules ?? []).map((rule) => withDialogType(rule, source));
  const ruleSet = (detector: Detector): RuleSet => ({
    detector,
    rules: mergeRules(detector.rules, { ...settings, rules }),
    modes: (detector.modes ?? []).map(ruleSet),
  });
  return {
    id,
    label: settings.label ?? own?.label ?? id,
    verification: builtIn && source === own ? own.verification : null,
    builtIn,
    isShell: source === shell,
    mayWrap: own === undefined && source === generic && (settings.detector ?? 'auto') === 'auto',
    process: processOf(id, settings),
    ruleSets: [ruleSet(first), ...others.map(ruleSet)],
    ownRules: new Set(rules),
  };
}

/** A wrapper with the rules of the agent that it shows, after those that the user added to it. */
export function wrapping(wrapper: Kind, agent: Kind): Kind {
  const [{ detector, rules }] = wrapper.ruleSets;
  const added = rules.filter((rule) => !detector.rules.some(({ id }) => id === rule.id));
  const withAdded = (set: RuleSet): RuleSet => ({
    ...set,
    rules: [...added, ...set.rules],
    modes: set.modes.map(withAdded),
  });
  const [first, ...others] = agent.ruleSets;
  return {
    ...wrapper,
    wraps: agent.id,
    ruleSets: [withAdded(first), ...others.map(withAdded)],
    ownRules: new Set([...added, ...agent.ownRules]),
  };
}

function entries(definitions: Definition[], settings: Kinds): [string, KindSettings][] {
  const all = new Map(definitions.map(({ id }): [string, KindSettings] => [id, {}]));
  for (const [id, changes] of Object.entries(settings)) all.set(id, changes);
  return [...all];
}

/** The enabled kinds. `generic` and `shell` are among them, to be named; they match no process. */
export function resolveKinds(settings: Kinds): Kind[] {
  return entries([...DEFINITIONS.values()], settings)
    .filter(([, { enabled = true }]) => enabled)
    .map(([id, changes]) => resolveKind(id, changes));
}

export function summarizeKinds(settings: Kinds): KindSummary[] {
  return entries(BUILT_IN, settings).map(([id, changes]) => {
    const { label, builtIn, process } = resolveKind(id, changes);
    return {
      id,
      label,
      builtIn,
      enabled: changes.enabled ?? true,
      processNames: process.names,
      detector: changes.detector ?? 'auto',
      verification: builtIn ? (DEFINITIONS.get(id)?.verification ?? null) : null,
      baseRules: ruleDefinitionOf(id, changes).detectors[0].rules,
    };
  });
}

/** What the schema cannot see, in words for the person. */
export function kindFaults(settings: Kinds): string[] {
  return Object.entries(settings).flatMap(([id, { detector = 'auto', rules = [] }]) => {
    const faults: string[] = [];
    if (detector !== 'auto' && !DEFINITIONS.has(detector)) {
      faults.push(
        `kinds.${id}.detector: there is no detector "${detector}"; ` +
          'use auto, generic, shell or the id of a built-in kind',
      );
    }
    const ids = rules.map((rule) => rule.id);
    const repeated = new Set(ids.filter((each, index) => ids.indexOf(each) !== index));
    for (const each of repeated) faults.push(`kinds.${id}.rules: two rules have the id "${each}"`);
    return faults;
  });
}
