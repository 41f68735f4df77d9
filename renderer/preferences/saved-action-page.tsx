import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PLACEHOLDERS } from '../../main/model/actions';
import type { SavedAction } from '../../main/model/action-settings';
import { Refusal } from './fields';
import { PageHead } from './page-head';
import type { SectionProps } from './use-save';

/** An `index` past the end of the list adds an action. */
export function SavedActionPage(
  props: SectionProps & { index: number; back: () => void },
): JSX.Element {
  const { index, back } = props;
  const [saved] = useState(props.view.settings.actions.saved[index]);
  const [draft, setDraft] = useState(saved ?? { name: '', text: '' });
  const [refusal, setRefusal] = useState<string | null>(null);
  const [saving, setSaving] = useState(false);

  async function replaceWith(...actions: SavedAction[]): Promise<void> {
    setSaving(true);
    const reason = await props.save((now) => ({
      ...now,
      actions: { ...now.actions, saved: now.actions.saved.toSpliced(index, 1, ...actions) },
    }));
    if (reason === null) return back();
    setRefusal(reason);
    setSaving(false);
  }

  function submit(event: Event): void {
    event.preventDefault();
    void replaceWith(draft);
  }

  return (
    <form class="stack" onSubmit={submit}>
      <PageHead title={saved?.name ?? 'New action'} back={{ label: 'Actions', go: back }} />
      <div class="panel action-form">
        <label>
          Name
          <input
            type="text"
            maxLength={60}
            value={draft.name}
            onInput={({ currentTarget }) => setDraft({ ...draft, name: currentTarget.value })}
          />
        </label>
        <label>
          Message
          <textarea
            dir="auto"
            value={draft.text}
            onInput={({ currentTarget }) => setDraft({ ...draft, text: currentTarget.value })}
          />
        </label>
        <dl class="note">
          {Object.entries(PLACEHOLDERS).map(([name, meaning]) => (
            <Fragment key={name}>
              <dt>
                <code>{`{${name}}`}</code>
              </dt>
              <dd>{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </div>
      <Refusal reason={refusal} />
      <div class="buttons">
        {saved && (
          <button type="button" class="danger" disabled={saving} onClick={() => void replaceWith()}>
            Delete
          </button>
        )}
        <button class="primary" disabled={saving || !draft.name.trim() || !draft.text.trim()}>
          Save
        </button>
      </div>
    </form>
  );
}
