// Changes to the rules of one kind.
import { ruleSchema, type Rule } from '../../main/model/definition';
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

export function setRuleEnabled(kind: KindSettings, id: string, enabled: boolean): KindSettings {
  const others = (kind.disabledRules ?? []).filter((other) => other !== id);
  return { ...kind, disabledRules: enabled ? others : [...others, id] };
}

/** Puts `rule` in the place of the user's rule `replaces`, or else after their last. */
export function putRule(kind: KindSettings, rule: Rule, replaces: string | null): KindSettings {
  const rules = kind.rules ?? [];
  const index = rules.findIndex(({ id }) => id === replaces);
  return {
    ...kind,
    rules: index === -1 ? [...rules, rule] : rules.with(index, rule),
    disabledRules: kind.disabledRules?.map((id) => (id === replaces ? rule.id : id)),
  };
}

/** Deletes a rule of the user's, which brings back the built-in one that it had replaced. */
export function dropRule(kind: KindSettings, id: string): KindSettings {
  return { ...setRuleEnabled(kind, id, true), rules: kind.rules?.filter((rule) => rule.id !== id) };
}

/** What is wrong with a rule, by place: `id`, `pattern`, `unless.0.pattern`. */
export function ruleFaults(rule: Rule, otherIds: string[]): Map<string, string> {
  const issues = ruleSchema.safeParse(rule).error?.issues ?? [];
  const faults = new Map(issues.map(({ path, message }) => [path.join('.'), message]));
  if (otherIds.includes(rule.id)) faults.set('id', 'another rule has this name');
  return faults;
}
