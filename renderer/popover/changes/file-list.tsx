import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ChangedFile } from '../../../main/model/changes';
import { Counts } from '../reading/code';
import { VisibleText } from '../reading/visible-text';

const ROW_HEIGHT = 24;
/** More than the list shows. Only these are drawn, since there can be thousands. */
const DRAWN_ROWS = 20;
const STATUS_WORDS = { added: 'New', modified: null, deleted: 'Deleted', renamed: 'Renamed' };

interface FileListProps {
  files: ChangedFile[];
  selected: number;
  select: (index: number) => void;
}

export function FileList({ files, selected, select }: FileListProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  useLayoutEffect(() => box.current?.focus(), []);
  useLayoutEffect(() => {
    const list = box.current;
    if (list === null) return;
    const top = selected * ROW_HEIGHT;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  }, [selected]);

  return (
    <div
      ref={box}
      class="file-list"
      role="listbox"
      aria-label="Changed files"
      aria-activedescendant={`file-${selected}`}
      tabIndex={0}
      onScroll={({ currentTarget }) => setFirst(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div style={{ height: files.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
        {files.slice(first, first + DRAWN_ROWS).map(({ path, status, added, removed }, offset) => (
          <div
            key={path}
            id={`file-${first + offset}`}
            class="line"
            style={{ height: ROW_HEIGHT }}
            role="option"
            aria-selected={first + offset === selected}
            aria-posinset={first + offset + 1}
            aria-setsize={files.length}
            onClick={() => select(first + offset)}
          >
            <code class="clip" title={path}>
              <bdo dir="ltr">
                <VisibleText text={path} />
              </bdo>
            </code>
            {STATUS_WORDS[status] && <span class={`pill ${status}`}>{STATUS_WORDS[status]}</span>}
            {added !== null && removed !== null && <Counts added={added} removed={removed} />}
          </div>
        ))}
      </div>
    </div>
  );
}
