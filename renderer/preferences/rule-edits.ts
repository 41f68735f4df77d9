// Changes to the rules of one kind.
import { ruleSchema, type Rule } from '../../main/model/definition';
import type { Patch } from '../../main/model/settings-patch';
import type { KindSettings } from '../../main/model/settings';

export interface ListedRule {
  rule: Rule;
  origin: 'built-in' | 'changed' | 'yours';
  enabled: boolean;
}

/** In the order in which they are tried. */
export function listRules(
  base: Rule[],
  { rules = [], disabledRules = [] }: KindSettings,
): ListedRule[] {
  const listed = (rule: Rule, origin: ListedRule['origin']): ListedRule => ({
    rule,
    origin,
    enabled: !disabledRules.includes(rule.id),
  });
  const added = rules.filter((rule) => !base.some(({ id }) => id === rule.id));
  return [
    ...added.map((rule) => listed(rule, 'yours')),
    ...base.map((rule) => {
      const changed = rules.find(({ id }) => id === rule.id);
      return changed ? listed(changed, 'changed') : listed(rule, 'built-in');
    }),
  ];
}

export function setRuleEnabled(id: string, enabled: boolean): Patch<KindSettings> {
  return { disabledRules: enabled ? { $remove: [id] } : { $add: [id] } };
}

/**
 * Replaces the user's rule whose id is `replaces`, or else adds `rule` after the user's last rule.
 */
export function putRule(
  { rules = [], disabledRules = [] }: KindSettings,
  rule: Rule,
  replaces: string | null,
): Patch<KindSettings> {
  const staysOff = replaces !== null && disabledRules.includes(replaces);
  return {
    rules: { $remove: rules.filter(({ id }) => id === replaces).slice(0, 1), $add: [rule] },
    ...(staysOff && { disabledRules: { $remove: [replaces], $add: [rule.id] } }),
  };
}

/** Deletes one of the user's rules. If it overrode a built-in rule, that rule applies again. */
export function dropRule({ rules = [] }: KindSettings, id: string): Patch<KindSettings> {
  return {
    ...setRuleEnabled(id, true),
    rules: { $remove: rules.filter((rule) => rule.id === id) },
  };
}

/** A rule's validation errors, by field path, such as `id` or `unless.0.pattern`. */
export function ruleFaults(rule: Rule, otherIds: string[]): Map<string, string> {
  const issues = ruleSchema.safeParse(rule).error?.issues ?? [];
  const faults = new Map(issues.map(({ path, message }) => [path.join('.'), message]));
  if (otherIds.includes(rule.id)) faults.set('id', 'another rule has this name');
  return faults;
}
