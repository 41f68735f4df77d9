// The pages that add a kind and that edit one.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { KindSummary } from '../../main/model/definition';
import type { KindSettings } from '../../main/model/settings';
import { plural } from '../../main/model/wording';
import { Field, Group, Refusal, SelectField, TextField } from './fields';
import {
  changeKind,
  describeVerification,
  detectorOptions,
  kindSettingsOf,
  newKindId,
  parseNames,
  removeKind,
} from './kind-edits';
import { PageHead } from './page-head';
import { listRules } from './rule-edits';
import type { SectionProps } from './use-save';

type PageProps = SectionProps & { back: () => void };

const NAME = { label: 'Name' };
const PROCESS_NAMES = {
  label: 'Process names',
  hint: 'The commands that start it, with commas between.',
};
const DETECTOR = { label: 'Rules to use', hint: 'Automatic goes by the process name.' };
const NO_NAME = 'Enter a name.';
const NO_PROCESS_NAME = 'Enter at least one process name.';

export function NewKindPage({ view, save, back }: PageProps): JSX.Element {
  const [label, setLabel] = useState('');
  const [names, setNames] = useState('');
  const [detector, setDetector] = useState('auto');
  const [submitted, setSubmitted] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const processNames = parseNames(names);
  const labelFault = label.trim() === '' ? NO_NAME : null;
  const namesFault = processNames.length === 0 ? NO_PROCESS_NAME : null;

  function submit(event: Event): void {
    event.preventDefault();
    setSubmitted(true);
    if (labelFault ?? namesFault) return;
    const id = newKindId(label, view.kinds);
    void save((settings) =>
      changeKind(settings, id, () => ({ label, processNames, detector })),
    ).then((reason) => (reason === null ? back() : setRefusal(reason)));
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
                onInput={(event) => setLabel(event.currentTarget.value)}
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
                onInput={(event) => setNames(event.currentTarget.value)}
              />
            </span>
          )}
        </Field>
        <SelectField
          {...DETECTOR}
          options={detectorOptions(view.kinds)}
          value={detector}
          onChange={(value) => {
            setDetector(value);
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

/** Asks twice, since the user's rules for the kind go with it. */
function Removal({ save, kind }: SectionProps & { kind: KindSummary }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const verb = kind.builtIn ? 'Reset' : 'Remove';
  const remove = (): void =>
    void save((settings) => removeKind(settings, kind.id)).then(setRefusal);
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
  const { view, save, kind } = props;
  const own = kindSettingsOf(view.settings, kind.id);
  const rules = listRules(kind.baseRules, own);
  const yours = rules.filter(({ origin }) => origin !== 'built-in').length;
  const change = (changes: KindSettings): Promise<string | null> =>
    save((settings) => changeKind(settings, kind.id, (now) => ({ ...now, ...changes })));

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
          onChange={async (label) => (label.trim() === '' ? NO_NAME : change({ label }))}
        />
        <TextField
          {...PROCESS_NAMES}
          look="code"
          value={kind.processNames.join(', ')}
          onChange={async (text) => {
            const processNames = parseNames(text);
            return processNames.length === 0 ? NO_PROCESS_NAME : change({ processNames });
          }}
        />
        <SelectField
          {...DETECTOR}
          options={detectorOptions(view.kinds)}
          value={kind.detector}
          onChange={(detector) => change({ detector })}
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
      {Object.hasOwn(view.settings.kinds, kind.id) && <Removal {...props} />}
    </>
  );
}
