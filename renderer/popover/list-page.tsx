import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState, type MutableRef } from 'preact/hooks';
import { kindLabelOf } from '../shared/kinds';
import { LaunchBanners } from './acting/launch-page';
import type { Outbox } from './acting/use-outbox';
import { agentActions, detailsAction, hasPane } from './actions';
import { AgentList, LIST_ID } from './agent-list';
import { Banners } from './banners';
import { Foot, Head } from './bars';
import { EmptyState } from './empty-state';
import type { ListControls } from './entries';
import { countHeldBack, filterLayout, groupRows, type Entry } from './layout';
import type { PageProps } from './place';
import { commandKeyName } from './sheet';
import { useCommands } from './use-commands';
import { useHeldLayout } from './use-held-layout';
import { READING_MS, useJustChanged } from './use-just-changed';
import { useKey, withCommandKey } from './use-key';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

/** The filter and the key of the chosen entry, kept while another page shows. */
export interface Bookmark {
  filter: string;
  key?: string;
}

interface ListPageProps extends PageProps {
  outbox: Outbox;
  bookmark: MutableRef<Bookmark>;
}

export function ListPage({ view, go, outbox, bookmark }: ListPageProps): JSX.Element {
  const { board } = view;
  const field = useRef<HTMLInputElement>(null);
  const [filter, setFilter] = useState(bookmark.current.filter);
  const [chosen, setChosen] = useState<{ key: string; index: number } | null>(
    bookmark.current.key === undefined ? null : { key: bookmark.current.key, index: 0 },
  );
  const [inList, setInList] = useState<'pointer' | 'keyboard' | null>(null);
  const { send, run, openMenu, failure, clearFailure, overlay } = useCommands(go, (id) =>
    markHandled(id),
  );
  const covered = overlay !== null;
  const { layout, markHandled, catchUp } = useHeldLayout(board, inList !== null || covered);

  const kindLabel = (kind: string): string => kindLabelOf(view, kind);
  const { cards, rows } = filterLayout(layout, filter, kindLabel);
  const groups = groupRows(rows);
  const entries = [...cards, ...groups.flatMap((group) => group.rows)];
  // When the chosen entry goes, the one that takes its place is selected.
  const selected =
    entries.find(({ key }) => key === chosen?.key) ??
    entries[Math.min(chosen?.index ?? 0, entries.length - 1)];

  const options =
    selected && !selected.was && cards.includes(selected)
      ? (selected.agent.question?.options.length ?? 0)
      : 0;
  const answerKeys =
    options > 0 ? `${commandKeyName(view.platform)} 1–${Math.min(options, 9)}` : null;

  const selectionSlipped =
    useJustChanged(selected?.key, READING_MS) && selected?.key !== chosen?.key;

  bookmark.current = { filter, key: chosen?.key };
  useLayoutEffect(() => {
    if (chosen) document.getElementById(chosen.key)?.scrollIntoView({ block: 'nearest' });
  }, []);
  useLayoutEffect(() => {
    if (!covered) field.current?.focus();
  }, [covered]);

  function choose(entry: Entry, by: 'pointer' | 'keyboard'): void {
    setInList(by);
    if (entry.key !== chosen?.key) setChosen({ key: entry.key, index: entries.indexOf(entry) });
  }

  function changeFilter(text: string): void {
    setFilter(text);
    setChosen(null);
    catchUp();
    document.querySelector('.scroller')?.scrollTo(0, 0);
  }

  const list: ListControls = {
    selectedKey: selected?.key,
    kindLabel,
    send,
    run,
    openMenu,
    cacheMinutes: view.settings.cacheMinutes,
    hasDraft: (id) => outbox.draftOf(id).text.trim() !== '',
    point: (entry) => choose(entry, 'pointer'),
    open: ({ agent }) =>
      hasPane(agent) ? send('jump', { id: agent.id }) : run(detailsAction(agent)),
    openActions: ({ agent }, anchor) => {
      const actions = agentActions(agent, board.queue.includes(agent.id));
      openMenu({ label: `Actions for ${agent.name}`, actions, anchor });
    },
  };

  /** Returns whether the key meant something to the list. */
  function steer(event: KeyboardEvent, from: Entry): boolean {
    const { key, code, target } = event;
    const digit = /^Digit([1-9])$/.exec(code)?.[1];
    const step = STEPS[key];
    const inField = target === field.current;
    if (step !== undefined) {
      const index = Math.max(0, Math.min(entries.indexOf(from) + step, entries.length - 1));
      const next = entries[index] ?? from;
      choose(next, 'keyboard');
      field.current?.focus();
      document.getElementById(next.key)?.scrollIntoView({ block: 'nearest' });
    } else if (key === 'Enter' && inField) {
      list.open(from);
    } else if (key === 'ArrowRight' && inField && field.current?.selectionStart === filter.length) {
      const anchor = document.getElementById(from.key)?.getBoundingClientRect();
      choose(from, 'keyboard');
      if (anchor) list.openActions(from, anchor);
    } else if (digit && withCommandKey(event) && !selectionSlipped) {
      choose(from, 'keyboard');
      document
        .querySelector<HTMLElement>(`#${CSS.escape(from.key)} .options > :nth-child(${digit})`)
        ?.click();
    } else {
      return false;
    }
    return true;
  }

  useKey((event) => {
    if (event.key === 'Escape') {
      if (filter === '') send('hidePopover', undefined);
      else changeFilter('');
    } else if (selected && steer(event, selected)) {
      event.preventDefault();
    } else if (/^(\S|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      field.current?.focus();
    }
  });

  /** A click leaves the keyboard in the filter field, unless it is to select text to copy. */
  function keepFocus(event: MouseEvent): void {
    if (!(event.target as Element).closest('input, .banner p, .empty code, dialog'))
      event.preventDefault();
  }

  return (
    <div class="popover" onMouseDown={keepFocus}>
      <div class="top">
        <Head board={board} send={send} go={go} openMenu={openMenu}>
          <input
            ref={field}
            role="combobox"
            aria-label="Filter agents"
            aria-haspopup="grid"
            aria-controls={LIST_ID}
            aria-expanded={entries.length > 0}
            aria-activedescendant={selected?.key}
            placeholder=" "
            spellcheck={false}
            value={filter}
            onInput={({ currentTarget }) => changeFilter(currentTarget.value)}
          />
        </Head>
        <Banners view={view} failure={failure} clearFailure={clearFailure} send={send}>
          <LaunchBanners go={go} />
        </Banners>
      </div>
      <main
        class="scroller"
        tabIndex={-1}
        onFocusIn={() => setInList('keyboard')}
        onPointerEnter={() => setInList(entries.length > 0 ? 'pointer' : null)}
        onPointerLeave={() => setInList((by) => (by === 'pointer' ? null : by))}
      >
        <div class="content">
          {layout.rows.length === 0 && <EmptyState view={view} send={send} />}
          {layout.rows.length > 0 && entries.length === 0 && (
            <p class="no-match" role="status">
              No agent matches. Esc clears the filter.
            </p>
          )}
          {entries.length > 0 && (
            <AgentList cards={cards} groups={groups} home={view.homeDirectory} list={list} />
          )}
        </div>
      </main>
      <Foot
        hasAgents={layout.rows.length > 0}
        heldBack={countHeldBack(layout, board)}
        answerKeys={answerKeys}
        catchUp={catchUp}
        go={go}
        send={send}
      />
      {overlay}
    </div>
  );
}
