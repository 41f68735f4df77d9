// The pages that add a kind and that edit one.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { KindSummary } from '../../main/model/definition';
import { plural } from '../../main/model/wording';
import { Field, Group, Refusal, SelectField } from './fields';
import {
  describeVerification,
  detectorOptions,
  kindPatch,
  kindSettingsOf,
  newKindId,
  parseNames,
} from './kind-edits';
import { PageHead } from './page-head';
import { listRules } from './rule-edits';
import { save, type SectionProps } from './save';
import { TextField } from './text-field';
import { useUnsaved } from './unsaved';

type PageProps = SectionProps & { back: () => void };

const NAME = { label: 'Name' };
const PROCESS_NAMES = {
  label: 'Process names',
  hint: 'The commands that start it, with commas between.',
};
const DETECTOR = { label: 'Rules to use', hint: 'Automatic goes by the process name.' };
const NO_NAME = 'Enter a name.';
const NO_PROCESS_NAME = 'Enter at least one process name.';

export const NEW_KIND = 'new kind';
const BLANK_FORM = { label: '', names: '', detector: 'auto' };

export function NewKindPage({ view, back: toList }: PageProps): JSX.Element {
  const [typed, setForm] = useUnsaved<typeof BLANK_FORM>(NEW_KIND);
  const form = typed ?? BLANK_FORM;
  const { label, names, detector } = form;
  const [submitted, setSubmitted] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const processNames = parseNames(names);
  const labelFault = label.trim() === '' ? NO_NAME : null;
  const namesFault = processNames.length === 0 ? NO_PROCESS_NAME : null;

  function back(): void {
    setForm(null);
    toList();
  }

  function submit(event: Event): void {
    event.preventDefault();
    setSubmitted(true);
    if (labelFault ?? namesFault) return;
    const id = newKindId(label, view.kinds);
    void save(kindPatch(id, { label: label.trim(), processNames, detector })).then((reason) =>
      reason === null ? back() : setRefusal(reason),
    );
  }

  return (
    <form class="stack" onSubmit={submit}>
      <PageHead title="Add an agent" back={{ label: 'agents', go: back }} />
      <Group>
        <Field {...NAME} refusal={submitted ? labelFault : null}>
          {(control) => (
            <span class="text">
              <input
                {...control}
                type="text"
                value={label}
                onInput={(event) => setForm({ ...form, label: event.currentTarget.value })}
              />
            </span>
          )}
        </Field>
        <Field {...PROCESS_NAMES} refusal={submitted ? namesFault : null}>
          {(control) => (
            <span class="text code">
              <input
                {...control}
                type="text"
                spellcheck={false}
                value={names}
                onInput={(event) => setForm({ ...form, names: event.currentTarget.value })}
              />
            </span>
          )}
        </Field>
        <SelectField
          {...DETECTOR}
          options={detectorOptions(view.kinds)}
          value={detector}
          onChange={(value) => {
            setForm({ ...form, detector: value });
            return Promise.resolve(null);
          }}
        />
      </Group>
      <div class="buttons">
        <Refusal reason={refusal} />
        <button type="button" onClick={back}>
          Cancel
        </button>
        <button type="submit" class="primary">
          Add
        </button>
      </div>
    </form>
  );
}

/** Asks for confirmation, because the user's rules for the kind are removed too. */
function Removal({ kind }: { kind: KindSummary }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const verb = kind.builtIn ? 'Reset' : 'Remove';
  const remove = (): void => void save(kindPatch(kind.id, null)).then(setRefusal);
  return (
    <div class="buttons">
      <Refusal reason={refusal} />
      {asking && (
        <p class="note" role="status">
          Your rules and other changes for it will be lost.
        </p>
      )}
      {asking && <button onClick={() => setAsking(false)}>Cancel</button>}
      <button key="remove" class="danger" onClick={asking ? remove : () => setAsking(true)}>
        {asking ? verb : `${verb} this agent…`}
      </button>
    </div>
  );
}

export function KindPage(
  props: PageProps & { kind: KindSummary; openRules: () => void },
): JSX.Element {
  const { view, kind } = props;
  const own = kindSettingsOf(view.settings, kind.id);
  const rules = listRules(kind.baseRules, own);
  const yours = rules.filter(({ origin }) => origin !== 'built-in').length;

  return (
    <>
      <PageHead title={kind.label} back={{ label: 'agents', go: props.back }}>
        <span class={`tag ${kind.verification?.level ?? 'yours'}`}>
          {describeVerification(kind.verification)}
        </span>
      </PageHead>
      <Group>
        <TextField
          {...NAME}
          value={kind.label}
          name={`kinds.${kind.id}.label`}
          patchFor={(text) => (text.trim() ? kindPatch(kind.id, { label: text.trim() }) : NO_NAME)}
        />
        <TextField
          {...PROCESS_NAMES}
          variant="code"
          value={kind.processNames.join(', ')}
          name={`kinds.${kind.id}.processNames`}
          patchFor={(text) => {
            const processNames = parseNames(text);
            return processNames.length === 0
              ? NO_PROCESS_NAME
              : kindPatch(kind.id, { processNames });
          }}
        />
        <SelectField
          {...DETECTOR}
          options={detectorOptions(view.kinds)}
          value={kind.detector}
          onChange={(detector) => save(kindPatch(kind.id, { detector }))}
        />
        <div class="field">
          <div class="field-text">
            <p class="label">
              {plural(rules.length, 'rule')}
              {yours > 0 && `, ${yours} by you`}
            </p>
            <p class="note">Change them, try them on your open panes, or pin a pane.</p>
          </div>
          <button onClick={props.openRules}>Edit rules</button>
        </div>
      </Group>
      {Object.hasOwn(view.settings.kinds, kind.id) && <Removal kind={kind} />}
    </>
  );
}
