import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { THIS_MACHINE } from '../../shared/hosts';
import { tildePath } from '../../shared/paths';
import { lastSegment } from '../../../main/model/wording';
import type { PageProps } from '../route';
import { Failure, Sheet, SubmitHint } from '../sheet';
import type { DraftStore } from '../use-drafts';
import { useKey, withCommandKey } from '../use-key';
import { usePoll } from '../use-poll';
import { CheckoutFields, checkoutOf } from './checkout-fields';

const SUGGESTED_PROJECTS = 8;

export function NewAgent({ view, go, drafts }: PageProps & { drafts: DraftStore }): JSX.Element {
  const { form, changeForm: change } = drafts;
  const box = useRef<HTMLTextAreaElement>(null);
  const starting = useRef(false);
  const [bypassFor, setBypassFor] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const { value: choices, failure } = usePoll('launchChoices', undefined, 0);

  const { kinds = [], projects = [] } = choices ?? {};
  const wanted = form.kind ?? view.settings.actions.defaultKind;
  const kind = kinds.find(({ id }) => id === wanted) ?? kinds[0];
  const hosts = [
    ...new Set([THIS_MACHINE, ...projects.map(({ host }) => host), ...view.settings.hosts]),
  ];
  const host = form.host ?? projects[0]?.host ?? THIS_MACHINE;
  const folders = projects
    .filter((project) => project.host === host)
    .map(({ folder }) => (host === THIS_MACHINE ? tildePath(folder, view.homeDirectory) : folder));
  const folder = form.folder ?? folders[0] ?? '';
  const bypass = kind !== undefined && bypassFor === kind.id;
  const ready = kind !== undefined && form.task.trim() !== '' && folder.trim() !== '';

  async function start(): Promise<void> {
    if (!ready || starting.current) return;
    starting.current = true;
    const plan = { task: form.task, kind: kind.id, host, folder: folder.trim() };
    const outcome = await window.panelight.request('startAgent', {
      ...plan,
      ...checkoutOf(form),
      bypass,
    });
    starting.current = false;
    if (!outcome.ok) return setRefusal(outcome.message);
    change({ ...plan, task: '', name: '', base: '' });
    go({ page: 'launch', launch: outcome.value.id });
  }

  useLayoutEffect(() => box.current?.focus(), []);
  useKey((event) => {
    if (event.key === 'Enter' && withCommandKey(event)) void start();
  });

  return (
    <Sheet
      title="New agent"
      back={() => go(null)}
      foot={
        <>
          <SubmitHint view={view} verb="Start" />
          <button class="primary" data-subject="" disabled={!ready} onClick={() => void start()}>
            Start agent
          </button>
        </>
      }
    >
      <label class="labelled">
        Task
        <textarea
          ref={box}
          dir="auto"
          placeholder="A prompt, or a GitHub issue number such as #42"
          value={form.task}
          onInput={({ currentTarget }) => change({ task: currentTarget.value })}
        />
      </label>
      <div class="side-by-side">
        <label class="labelled">
          Agent
          <select
            value={kind?.id}
            onChange={({ currentTarget }) => change({ kind: currentTarget.value })}
          >
            {kinds.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {hosts.length > 1 && (
          <label class="labelled">
            Host
            <select
              value={host}
              onChange={({ currentTarget }) => change({ host: currentTarget.value, folder: null })}
            >
              {hosts.map((each) => (
                <option key={each} value={each}>
                  {each === THIS_MACHINE ? 'This computer' : each}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <label class="labelled">
        Repository
        <input
          type="text"
          class="code"
          placeholder="~/git/shop"
          spellcheck={false}
          value={folder}
          onInput={({ currentTarget }) => change({ folder: currentTarget.value })}
        />
      </label>
      {folders.length > 1 && (
        <div class="chips" role="group" aria-label="Your projects">
          {folders.slice(0, SUGGESTED_PROJECTS).map((each) => (
            <button
              key={each}
              title={each}
              aria-pressed={each === folder}
              onClick={() => change({ folder: each })}
            >
              <bdi class="clip">{lastSegment(each)}</bdi>
            </button>
          ))}
        </div>
      )}
      <CheckoutFields form={form} change={change} />
      {kind?.bypassFlag && (
        <label class="choice risky">
          <input
            type="checkbox"
            checked={bypass}
            onChange={({ currentTarget }) => setBypassFor(currentTarget.checked ? kind.id : null)}
          />
          <span>
            Bypass permissions
            <span class="note">
              It runs commands and edits files without asking. Adds <code>{kind.bypassFlag}</code>
            </span>
          </span>
        </label>
      )}
      <Failure message={refusal ?? failure} />
    </Sheet>
  );
}
