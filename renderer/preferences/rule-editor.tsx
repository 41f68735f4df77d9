import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Condition, KindSummary, Rule } from '../../main/model/definition';
import { applyPatch, isSame, type Patch } from '../../main/model/settings-patch';
import type { KindSettings } from '../../main/model/settings';
import { Icon } from '../shared/icon';
import { Group, Refusal, Switch, useChoice } from './fields';
import { kindPatch, kindSettingsOf, unusedId } from './kind-edits';
import { PageHead } from './page-head';
import { PaneTrials } from './pane-trials';
import {
  dropRule,
  listRules,
  putRule,
  ruleFaults,
  setRuleEnabled,
  type ListedRule,
} from './rule-edits';
import { RuleForm } from './rule-form';
import { ScreenStateIcon } from './screen-state';
import { save, type SectionProps } from './save';
import { useUnsaved } from './unsaved';

interface Editing {
  draft: Rule;
  /** Null for a new rule. */
  original: ListedRule | null;
}

export function ruleFormName(kind: string): string {
  return `rule of ${kind}`;
}

/** The kind's settings as they would be with this rule saved and switched on. */
function withTrial(own: KindSettings, rule: Rule, replaces: string | null): KindSettings {
  const saved = applyPatch(own, putRule(own, rule, replaces));
  return applyPatch(saved, setRuleEnabled(rule.id, true)) as KindSettings;
}

function RuleRow(props: {
  listed: ListedRule;
  edit: () => void;
  setEnabled: (on: boolean) => Promise<string | null>;
}): JSX.Element {
  const { rule, origin, enabled } = props.listed;
  const { shown, refusal, commit } = useChoice({ value: enabled, onChange: props.setEnabled });
  return (
    <div>
      <div class={enabled ? 'rule-row' : 'rule-row off'}>
        <button class="ghost opener" aria-label={`Edit rule ${rule.id}`} onClick={props.edit}>
          <ScreenStateIcon state={rule.state} />
          <span class="rule-text">
            <span class="label clip">{rule.id}</span>
            <code class="clip">
              {rule.region}: {rule.pattern}
            </code>
          </span>
          {origin !== 'built-in' && (
            <span class="tag yours">{origin === 'yours' ? 'Yours' : 'Changed'}</span>
          )}
        </button>
        <Switch aria-label={`Use rule ${rule.id}`} on={shown} onToggle={commit} />
      </div>
      <Refusal reason={refusal} />
    </div>
  );
}

export function RuleEditor({
  view,
  kind,
  back,
}: SectionProps & { kind: KindSummary; back: () => void }): JSX.Element {
  const [editing, setEditing] = useUnsaved<Editing>(ruleFormName(kind.id));
  const [refusal, setRefusal] = useState<string | null>(null);
  const own = kindSettingsOf(view.settings, kind.id);
  const rules = listRules(kind.baseRules, own);
  const replaces = editing?.original?.rule.id ?? null;
  const otherIds = rules.map(({ rule }) => rule.id).filter((id) => id !== replaces);
  const faults = editing ? ruleFaults(editing.draft, otherIds) : new Map<string, string>();
  const onTrial = editing && faults.size === 0 ? editing.draft : null;
  const current = rules.find(({ rule }) => rule.id === replaces)?.rule;
  const isOutdated = replaces !== null && !isSame(current, editing?.original?.rule);

  function open(next: Editing | null): void {
    setEditing(next);
    setRefusal(null);
    document.querySelector('main')?.scrollTo(0, 0);
  }

  // A picked line takes a moment to place, and the form may have changed or closed by then.
  const latest = useRef(editing);
  latest.current = editing;
  function pick(condition: Condition): void {
    const now = latest.current;
    if (now !== null) setEditing({ ...now, draft: { ...now.draft, ...condition } });
  }

  function finish(patch: Patch<KindSettings>): void {
    void save(kindPatch(kind.id, patch)).then((reason) =>
      reason === null ? open(null) : setRefusal(reason),
    );
  }

  function addRule(): void {
    const id = unusedId('my-rule', otherIds);
    open({ draft: { id, state: 'blocked', region: 'last-line', pattern: '' }, original: null });
  }

  function form({ draft, original }: Editing): JSX.Element {
    return (
      <div class="panel padded">
        <RuleForm
          rule={draft}
          faults={faults}
          fixedName={original !== null && original.origin !== 'yours'}
          onChange={(changed) => setEditing({ draft: changed, original })}
          onSubmit={() => finish(putRule(own, draft, replaces))}
        >
          <Refusal reason={refusal} />
          {isOutdated && (
            <p class="note" role="status">
              This rule has since been changed or removed in the settings file.
            </p>
          )}
          <div class="buttons">
            {original && original.origin !== 'built-in' && (
              <button
                type="button"
                class="danger"
                onClick={() => finish(dropRule(own, original.rule.id))}
              >
                {original.origin === 'yours' ? 'Delete' : 'Restore'}
              </button>
            )}
            <button type="button" onClick={() => open(null)}>
              Cancel
            </button>
            <button type="submit" class="primary" disabled={faults.size > 0}>
              {isOutdated ? 'Save mine instead' : 'Save rule'}
            </button>
          </div>
        </RuleForm>
      </div>
    );
  }

  return (
    <>
      <PageHead
        key={editing === null}
        title={`${editing ? 'Rule' : 'Rules'} for ${kind.label}`}
        back={editing ? { label: 'rules', go: () => open(null) } : { label: kind.label, go: back }}
      >
        {!editing && (
          <button onClick={addRule}>
            <Icon name="plus" />
            Add a rule
          </button>
        )}
      </PageHead>
      <div class="columns">
        <div class="group">
          <h2>{editing ? 'Tried on your panes as you type' : 'The first that matches decides'}</h2>
          {editing ? (
            form(editing)
          ) : (
            <Group>
              {rules.map((listed) => (
                <RuleRow
                  key={listed.rule.id}
                  listed={listed}
                  edit={() => open({ draft: listed.rule, original: listed })}
                  setEnabled={(on) => save(kindPatch(kind.id, setRuleEnabled(listed.rule.id, on)))}
                />
              ))}
            </Group>
          )}
        </div>
        <PaneTrials
          kind={kind}
          kinds={view.kinds}
          draft={onTrial ? withTrial(own, onTrial, replaces) : own}
          ruleId={onTrial?.id ?? null}
          onPick={editing && pick}
        />
      </div>
    </>
  );
}
