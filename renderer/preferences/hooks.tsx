import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { HookChange, HookStatus } from '../../main/model/conversations';
import type { View } from '../../main/model/ipc';
import { kindLabelOf } from '../shared/kinds';
import { tildePath } from '../shared/paths';
import { Field, Group, Refusal, Switch } from './fields';
import { useReply } from './use-reply';

const SIGNS = { added: '+', removed: '−', same: ' ', gap: '⋯' };

function Proposal(props: {
  change: HookChange;
  file: string;
  apply: () => void;
  cancel: () => void;
}): JSX.Element {
  const { action, diff, note } = props.change;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div ref={box} class="proposal" role="group" aria-label={`The change to ${props.file}`}>
      <pre class="diff" tabIndex={0}>
        {diff.map(({ change, text }, index) => (
          <div key={index} class={change}>
            {`${SIGNS[change]} ${change === 'gap' ? '' : text}`}
          </div>
        ))}
        {diff.length === 0 && <div>Nothing needs to change.</div>}
      </pre>
      {note !== null && <p class="note">{note}</p>}
      <div class="buttons">
        <p class="note">Nothing is changed yet. A copy of the file is kept.</p>
        <button onClick={props.cancel}>Cancel</button>
        <button class="primary" onClick={props.apply}>
          {action === 'install' ? 'Install hooks' : 'Remove hooks'}
        </button>
      </div>
    </div>
  );
}

function HookRow(props: {
  view: View;
  status: HookStatus;
  refresh: () => Promise<void>;
}): JSX.Element {
  const { view, status } = props;
  const { kind, installed, fault } = status;
  const [change, setChange] = useState<HookChange | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [done, setDone] = useState<string[]>([]);
  const short = (path: string): string => tildePath(path, view.homeDirectory);

  async function propose(): Promise<void> {
    const action = installed ? 'uninstall' : 'install';
    const outcome = await window.panelight.request('previewHooks', { kind, action });
    setDone([]);
    setRefusal(outcome.ok ? null : outcome.message);
    setChange(outcome.ok ? outcome.value : null);
  }

  async function apply({ action, basis, note }: HookChange): Promise<void> {
    setChange(null);
    const outcome = await window.panelight.request('changeHooks', { kind, action, basis });
    await props.refresh();
    if (!outcome.ok) return setRefusal(outcome.message);
    const { backup } = outcome.value;
    setDone(
      [note, backup && `The file as it was: ${short(backup)}`].filter((line) => line !== null),
    );
  }

  const hint = (
    <>
      {installed ? 'Installed in' : 'They would go in'} <code>{short(status.file)}</code>
      {done.map((line) => (
        <span key={line} class="afterword">
          {line}
        </span>
      ))}
    </>
  );
  return (
    <div>
      <Field label={`Hooks in ${kindLabelOf(view, kind)}`} hint={hint} refusal={refusal ?? fault}>
        {(control) => (
          <Switch
            {...control}
            on={installed}
            // The switch reflects the file, so it moves only after the change has been made.
            onClick={(event) => {
              event.preventDefault();
              void propose();
            }}
          />
        )}
      </Field>
      {change && (
        <Proposal
          change={change}
          file={short(change.file)}
          apply={() => void apply(change)}
          cancel={() => setChange(null)}
        />
      )}
    </div>
  );
}

export function Hooks({ view }: { view: View }): JSX.Element {
  const { value, failure, refresh } = useReply('getHooks', undefined);
  return (
    <Group title="Hooks">
      <div class="item-note">
        <p class="note">
          Optional. The agent then tells Panelight of its state itself. You see the change first.
        </p>
        <Refusal reason={failure} />
      </div>
      {value?.map((status) => (
        <HookRow key={status.kind} view={view} status={status} refresh={refresh} />
      ))}
    </Group>
  );
}
