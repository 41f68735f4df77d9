// What an agent's checkout has changed: the files, and the diff of one of them.
import './changes.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Agent } from '../../../main/model/board';
import type { ChangedFile } from '../../../main/model/changes';
import { fullName, plural } from '../../../main/model/wording';
import { Banner } from '../../shared/banner';
import { THIS_MACHINE } from '../../shared/hosts';
import { KeyHint } from '../acting/answer-button';
import { canFinish, canMessage, finishAction, messageAction } from '../actions';
import { Code, Counts, sumCounts } from '../reading/code';
import { turnPage } from '../reading/use-reading';
import { VisibleText } from '../reading/visible-text';
import type { PageProps } from '../route';
import { Failure, FULL_HEIGHT, Sheet } from '../sheet';
import { boundTo, pressAnswerKey } from '../shortcuts';
import { useCommands } from '../use-commands';
import { useKey } from '../use-key';
import { usePoll } from '../use-poll';
import { FileList } from './file-list';

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 6,
  PageUp: -6,
  End: Infinity,
  Home: -Infinity,
};
/** Each diff runs git, so a held arrow key must not ask for every file that it passes. */
const RESTING_MS = 80;
const OMITTED = {
  binary: 'It is a binary file.',
  'too-large': 'The diff is too large to show whole.',
};

function Patch({ id, file }: { id: string; file: ChangedFile }): JSX.Element {
  const { path, from } = file;
  const { value, failure } = usePoll('getFileDiff', { id, path, ...(from && { from }) }, 0);
  return (
    <>
      <Failure message={failure} />
      {value?.omitted && <p class="note">{OMITTED[value.omitted]}</p>}
      {value?.patch === '' && !value.omitted && <p class="note">No line has changed.</p>}
      {value?.patch && <Code text={value.patch} isDiff />}
    </>
  );
}

function FileDiff({ id, file }: { id: string; file: ChangedFile }): JSX.Element {
  const [hasRested, setRested] = useState(false);
  useEffect(() => {
    const timer = window.setTimeout(() => setRested(true), RESTING_MS);
    return () => window.clearTimeout(timer);
  }, []);
  return (
    <div class="reading" role="region" aria-label="The diff" tabIndex={0}>
      <section class="file-diff">
        <p class="caption">
          <code>
            <VisibleText text={file.from ? `${file.from} → ${file.path}` : file.path} />
          </code>
        </p>
        {hasRested && <Patch id={id} file={file} />}
      </section>
    </div>
  );
}

export function ChangesPage({ go, agent }: PageProps & { agent: Agent }): JSX.Element {
  const { id } = agent;
  const { value: changes, failure } = usePoll('getChanges', { id }, 0);
  const commands = useCommands(go);
  const [selected, select] = useState(0);
  const { files = [], sharedWith = [] } = changes ?? {};
  const file = files[selected];

  useKey((event) => {
    const step = STEPS[event.key];
    if (step === undefined) return pressAnswerKey(document.body, event) && event.preventDefault();
    if ((event.target as Element).matches('.reading')) return;
    event.preventDefault();
    if (event.shiftKey) turnPage(document.body, Math.sign(step));
    else select((at) => Math.max(0, Math.min(at + step, files.length - 1)));
  });

  const foot = (
    <>
      <span class="hint">↓ ↑ Files · ⇧ ↓ ↑ Diff</span>
      {canFinish(agent) && (
        <button {...boundTo('finish')} onClick={() => commands.run(finishAction(agent))}>
          Finish…
        </button>
      )}
      {canMessage(agent) && (
        <button {...boundTo('write')} onClick={() => commands.run(messageAction(agent))}>
          Reply…
        </button>
      )}
      {agent.host === THIS_MACHINE && (
        <button
          {...boundTo('whole')}
          disabled={file === undefined || file.status === 'deleted'}
          onClick={() => file && commands.send('openInEditor', { id, path: file.path })}
        >
          Open in editor
          <KeyHint of="whole" />
        </button>
      )}
    </>
  );
  return (
    <Sheet
      title={fullName(agent)}
      aside={changes ? `${plural(files.length, 'file')} changed` : 'Changes'}
      back={() => go(null)}
      height={FULL_HEIGHT}
      tools={files.length > 0 && <Counts {...sumCounts(files)} />}
      foot={foot}
    >
      <div class="asked changes">
        <Failure message={commands.failure ?? failure} />
        {sharedWith.length > 0 && (
          <Banner tone="warning" icon="subagents">
            This checkout is shared with <bdi>{sharedWith.map(({ name }) => name).join(', ')}</bdi>,
            so these changes may not all be its own.
          </Banner>
        )}
        {!file && failure === null && (
          <p class="no-match" role="status">
            {changes ? 'Nothing has changed.' : 'Asking git…'}
          </p>
        )}
        {file && (
          <>
            <FileList {...{ files, selected, select }} />
            <div class="request-box">
              <FileDiff key={file.path} id={id} file={file} />
            </div>
          </>
        )}
      </div>
    </Sheet>
  );
}
