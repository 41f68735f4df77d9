// Where a new agent works: in a worktree of its own, or in the checkout that was chosen.
import type { JSX } from 'preact';
import type { NewAgentForm } from '../../../main/model/drafts';
import type { DraftStore } from '../use-drafts';

/** The fields of `startAgent`. An empty one is left out, so that its default applies. */
export function checkoutOf(form: NewAgentForm): Pick<NewAgentForm, 'name' | 'base' | 'here'> {
  const [name, base] = [form.name?.trim(), form.base?.trim()];
  return { ...(name && { name }), ...(form.here ? { here: true } : base && { base }) };
}

export function CheckoutFields(props: {
  form: NewAgentForm;
  change: DraftStore['changeForm'];
}): JSX.Element {
  const { form, change } = props;
  return (
    <>
      <div class="side-by-side">
        <label class="labelled">
          Name
          <input
            type="text"
            placeholder="Made from the task"
            value={form.name ?? ''}
            onInput={({ currentTarget }) => change({ name: currentTarget.value })}
          />
        </label>
        <label class="labelled">
          Start from
          <input
            type="text"
            class="code"
            placeholder="HEAD"
            disabled={form.here}
            value={form.base ?? ''}
            onInput={({ currentTarget }) => change({ base: currentTarget.value })}
          />
        </label>
      </div>
      <label class="choice">
        <input
          type="checkbox"
          checked={form.here ?? false}
          onChange={({ currentTarget }) => change({ here: currentTarget.checked })}
        />
        <span>
          Work in this checkout
          <span class="note">Otherwise it gets a branch and a worktree of its own.</span>
        </span>
      </label>
    </>
  );
}
