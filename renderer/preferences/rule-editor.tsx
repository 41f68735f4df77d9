import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { KindSummary, Rule } from '../../main/model/definition';
import type { KindSettings } from '../../main/model/settings';
import { Icon } from '../shared/icon';
import { Group, Refusal, Switch, useChoice } from './fields';
import { changeKind, kindSettingsOf, unusedId } from './kind-edits';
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
import type { SectionProps } from './use-save';

type Change = (kind: KindSettings) => KindSettings;

interface Editing {
  draft: Rule;
  /** Null for a new rule. */
  original: ListedRule | null;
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
  save,
  kind,
  back,
}: SectionProps & { kind: KindSummary; back: () => void }): JSX.Element {
  const [editing, setEditing] = useState<Editing | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const own = kindSettingsOf(view.settings, kind.id);
  const rules = listRules(kind.baseRules, own);
  const replaces = editing?.original?.rule.id ?? null;
  const otherIds = rules.map(({ rule }) => rule.id).filter((id) => id !== replaces);
  const faults = editing ? ruleFaults(editing.draft, otherIds) : new Map<string, string>();
  const onTrial = editing && faults.size === 0 ? editing.draft : null;

  function open(next: Editing | null): void {
    setEditing(next);
    setRefusal(null);
    document.querySelector('main')?.scrollTo(0, 0);
  }

  const saveKind = (change: Change): Promise<string | null> =>
    save((settings) => changeKind(settings, kind.id, change));

  function finish(change: Change): void {
    void saveKind(change).then((reason) => (reason === null ? open(null) : setRefusal(reason)));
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
          onSubmit={() => finish((now) => putRule(now, draft, replaces))}
        >
          <Refusal reason={refusal} />
          <div class="buttons">
            {original && original.origin !== 'built-in' && (
              <button
                type="button"
                class="danger"
                onClick={() => finish((now) => dropRule(now, original.rule.id))}
              >
                {original.origin === 'yours' ? 'Delete' : 'Restore'}
              </button>
            )}
            <button type="button" onClick={() => open(null)}>
              Cancel
            </button>
            <button type="submit" class="primary" disabled={faults.size > 0}>
              Save rule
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
                  setEnabled={(on) => saveKind((now) => setRuleEnabled(now, listed.rule.id, on))}
                />
              ))}
            </Group>
          )}
        </div>
        <PaneTrials
          kind={kind}
          kinds={view.kinds}
          draft={onTrial ? setRuleEnabled(putRule(own, onTrial, replaces), onTrial.id, true) : own}
          ruleId={onTrial?.id ?? null}
        />
      </div>
    </>
  );
}
