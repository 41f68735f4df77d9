// Text in which every character counts: a command, a tool's arguments, a diff.
import { Fragment, type JSX } from 'preact';
import { useGrowingText } from './use-growing-text';
import { VisibleText } from './visible-text';

const DIFF_LINES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

/** Each line is its own element, so that CSS can mark the lines that wrap in the popover. */
export function Code({ text, isDiff }: { text: string; isDiff?: true }): JSX.Element {
  const { shown, rest } = useGrowingText(isDiff ? text.replace(/\n$/, '') : text);
  return (
    <>
      <pre class={isDiff ? 'code diff' : 'code'}>
        {shown.split('\n').map((line, index) => (
          <Fragment key={index}>
            {index > 0 && '\n'}
            <span class={isDiff && DIFF_LINES[line.charAt(0)]}>
              <VisibleText text={line} />
            </span>
          </Fragment>
        ))}
      </pre>
      {rest}
    </>
  );
}

export interface LineCounts {
  added: number;
  removed: number;
}

/** `diff` holds only hunks, with no file header. */
export function countLines(diff: string): LineCounts {
  return { added: diff.match(/^\+/gm)?.length ?? 0, removed: diff.match(/^-/gm)?.length ?? 0 };
}

export function sumCounts(all: { added: number | null; removed: number | null }[]): LineCounts {
  return {
    added: all.reduce((sum, { added }) => sum + (added ?? 0), 0),
    removed: all.reduce((sum, { removed }) => sum + (removed ?? 0), 0),
  };
}

export function Counts({ added, removed }: LineCounts): JSX.Element {
  return (
    <span class="change" role="img" aria-label={`${added} lines added, ${removed} removed`}>
      <ins>+{added}</ins> <del>−{removed}</del>
    </span>
  );
}
