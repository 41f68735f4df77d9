import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PLACEHOLDERS } from '../../main/model/actions';
import type { SavedAction } from '../../main/model/action-settings';
import { isSame } from '../../main/model/settings-patch';
import { Refusal } from './fields';
import { PageHead } from './page-head';
import { save, type SectionProps } from './save';

export interface ActionEdit {
  /** The action as it was when opened, used to find it in the settings. Null for a new action. */
  original: SavedAction | null;
  draft: SavedAction;
}

export function SavedActionPage(
  props: SectionProps & { edit: ActionEdit; setEdit: (edit: ActionEdit | null) => void },
): JSX.Element {
  const { original, draft } = props.edit;
  const [refusal, setRefusal] = useState<string | null>(null);
  const [saving, setSaving] = useState(false);
  const saved = props.view.settings.actions.saved.find((action) => isSame(action, original));
  const isOutdated = original !== null && saved === undefined && !saving;
  const setDraft = (next: SavedAction): void => props.setEdit({ original, draft: next });
  const back = (): void => props.setEdit(null);

  async function replaceWith(...$add: SavedAction[]): Promise<void> {
    setSaving(true);
    const reason = await save({ actions: { saved: { $remove: saved ? [saved] : [], $add } } });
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
      <PageHead title={original?.name ?? 'New action'} back={{ label: 'Actions', go: back }} />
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
        {isOutdated && (
          <p class="note" role="status">
            This action has since been changed or removed in the settings file.
          </p>
        )}
        {saved && (
          <button type="button" class="danger" disabled={saving} onClick={() => void replaceWith()}>
            Delete
          </button>
        )}
        <button class="primary" disabled={saving || !draft.name.trim() || !draft.text.trim()}>
          {isOutdated ? 'Save as new' : 'Save'}
        </button>
      </div>
    </form>
  );
}
