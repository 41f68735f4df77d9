// The live views: a pane in colour, or the tail of an agent that has none.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Failure } from '../sheet';
import { usePoll } from '../use-poll';
import { styleOf } from './span-style';

const NEAR_THE_END = 12;

/** Stays scrolled to the end as text arrives, unless the user has scrolled up. */
function Terminal(props: {
  label: string;
  columns?: number;
  children: ComponentChildren;
}): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current && box.current) box.current.scrollTop = box.current.scrollHeight;
  });
  return (
    <pre
      ref={box}
      class={props.columns === undefined ? 'terminal wrapped' : 'terminal'}
      role="region"
      aria-label={props.label}
      tabIndex={0}
      style={{ '--columns': props.columns }}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
      }}
    >
      {props.children}
    </pre>
  );
}

export function LivePreview({ id }: { id: string }): JSX.Element {
  const { value, failure } = usePoll('getPreview', { id }, 1);
  const [zoomed, setZoomed] = useState(false);
  if (failure !== null) return <Failure message={failure} />;
  return (
    <div class={zoomed ? 'preview zoomed' : 'preview'}>
      <Terminal label="Live preview" columns={value?.columns ?? 80}>
        {value?.lines.map((spans, row) => (
          <div key={row}>
            {spans.map((span, index) => (
              <span key={index} style={styleOf(span)}>
                {span.text}
              </span>
            ))}
          </div>
        ))}
      </Terminal>
      <button onClick={() => setZoomed(!zoomed)}>{zoomed ? 'Fit' : 'Enlarge'}</button>
    </div>
  );
}

export function LiveTail({ id, closed }: { id: string; closed: boolean }): JSX.Element {
  const { value, failure } = usePoll('getTail', { id }, closed ? 0 : 1);
  if (failure !== null) return <Failure message={failure} />;
  if (value?.from === null) return <p class="no-match">It has no log and no transcript to show.</p>;
  return <Terminal label="Live tail">{value?.lines.join('\n')}</Terminal>;
}
