import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { KindSummary } from '../../main/model/definition';
import { Icon } from '../shared/icon';
import { Group, Refusal, Switch, useChoice } from './fields';
import { describeVerification, kindPatch, kindSettingsOf } from './kind-edits';
import { KindPage, NEW_KIND, NewKindPage } from './kind-pages';
import { RuleEditor, ruleFormName } from './rule-editor';
import { save, type SectionProps } from './save';
import { unsavedText } from './unsaved';

type Route = { page: 'list' | 'new' } | { page: 'kind' | 'rules'; id: string };

function KindRow({
  view,
  kind,
  open,
}: SectionProps & { kind: KindSummary; open: () => void }): JSX.Element {
  const { shown, refusal, commit } = useChoice({
    value: kindSettingsOf(view.settings, kind.id).enabled ?? true,
    onChange: (enabled) => save(kindPatch(kind.id, { enabled })),
  });
  return (
    <div>
      <div class="kind-row">
        <Switch aria-label={kind.label} on={shown} onToggle={commit} />
        <button
          class="ghost opener"
          aria-label={`Edit ${kind.label}`}
          aria-describedby={`verified-${kind.id}`}
          onClick={open}
        >
          <bdi class="label clip">{kind.label}</bdi>
          <code class="clip">{kind.processNames.join(', ')}</code>
          <span id={`verified-${kind.id}`} class={`tag ${kind.verification?.level ?? 'yours'}`}>
            {describeVerification(kind.verification)}
          </span>
          <Icon name="forward" />
        </button>
      </div>
      <Refusal reason={refusal} />
    </div>
  );
}

/** Reopens a form that was left half filled in, or else shows the list. */
function firstRoute(kinds: KindSummary[]): Route {
  if (unsavedText(NEW_KIND) !== null) return { page: 'new' };
  const kind = kinds.find(({ id }) => unsavedText(ruleFormName(id)) !== null);
  return kind ? { page: 'rules', id: kind.id } : { page: 'list' };
}

export function Kinds(props: SectionProps): JSX.Element {
  const { kinds } = props.view;
  const [place, go] = useState(() => firstRoute(kinds));
  const kind = kinds.find(({ id }) => 'id' in place && id === place.id);
  const toList = (): void => go({ page: 'list' });

  if (place.page === 'new') return <NewKindPage {...props} back={toList} />;
  if (kind && place.page === 'rules') {
    return <RuleEditor {...props} kind={kind} back={() => go({ page: 'kind', id: kind.id })} />;
  }
  if (kind) {
    return (
      <KindPage
        {...props}
        kind={kind}
        back={toList}
        openRules={() => go({ page: 'rules', id: kind.id })}
      />
    );
  }

  const rows = (builtIn: boolean): JSX.Element[] =>
    kinds
      .filter((each) => each.builtIn === builtIn)
      .map((each) => (
        <KindRow
          key={each.id}
          {...props}
          kind={each}
          open={() => go({ page: 'kind', id: each.id })}
        />
      ));
  const added = rows(false);
  return (
    <>
      <div class="spread">
        <p class="lead">Panelight looks for these in every pane. You can add any other command.</p>
        <button onClick={() => go({ page: 'new' })}>
          <Icon name="plus" />
          Add an agent
        </button>
      </div>
      {added.length > 0 && <Group title="Yours">{added}</Group>}
      <Group title="Built in">{rows(true)}</Group>
    </>
  );
}
