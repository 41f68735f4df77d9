// A request, in the form in which it is best read.
import type { JSX } from 'preact';
import type { Question } from '../../../main/model/board';
import { otherFolderOf } from '../../../main/model/question';
import { Code, countLines, Counts } from './code';
import { Markdown } from './markdown';
import { VisibleText } from './visible-text';

export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <p class="prose">
      <VisibleText text={text} prose />
    </p>
  );
}

function Caption({ text, children }: { text: string; children?: JSX.Element }): JSX.Element {
  return (
    <p class="caption">
      <code>
        <VisibleText text={text} />
      </code>
      {children}
    </p>
  );
}

/** Only a path inside the agent's folder is shortened, so any other stands out. */
function relativePath(path: string, folder: string | null): string {
  return folder !== null && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
}

export function RequestBody(props: { question: Question; folder: string | null }): JSX.Element {
  const { question, folder } = props;
  const { body, text, type } = question;
  const otherFolder = otherFolderOf(question, folder);
  switch (body?.form) {
    case 'command':
      return (
        <>
          {body.description !== null && <Prose text={body.description} />}
          <section class="command file-diff">
            {otherFolder !== null && <Caption text={`in ${otherFolder}`} />}
            <Code text={body.command} />
          </section>
        </>
      );
    case 'edit':
      return (
        <>
          {body.files.map(({ path, diff }, index) => (
            <section key={index} class="file-diff">
              <Caption text={relativePath(path, folder)}>
                <Counts {...countLines(diff)} />
              </Caption>
              <Code text={diff} isDiff />
            </section>
          ))}
        </>
      );
    case 'plan':
      return <Markdown text={body.markdown} />;
    case 'tool':
      return (
        <section class="file-diff">
          <Caption text={body.name} />
          <Code text={body.input} />
        </section>
      );
    default:
      return type === 'question' ? <Prose text={text} /> : <Code text={text} />;
  }
}
