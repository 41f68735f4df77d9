import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState, type MutableRef } from 'preact/hooks';
import { kindLabelOf } from '../shared/kinds';
import { optionOf, pressOption } from './acting/answers';
import { LaunchBanners } from './acting/launch-page';
import { agentActions, detailsAction, hasPane } from './actions';
import { AgentList, LIST_ID } from './agent-list';
import { Banners } from './banners';
import { Footer, Header } from './header-footer';
import { DraftBanners } from './draft-banners';
import { draftFor } from './draft-recipient';
import { EmptyState } from './empty-state';
import type { ListControls } from './card-and-row';
import { filterLayout, groupRows, type Entry } from './layout';
import type { PageProps } from './route';
import { commandKeyName } from './sheet';
import { useCommands } from './use-commands';
import type { DraftStore } from './use-drafts';
import { useHeldLayout } from './use-held-layout';
import { useKey } from './use-key';
import { usePointerHold } from './use-pointer-hold';
import { useShifts } from './use-list-shifts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

/** The filter and the key of the chosen entry, kept while another page shows. */
export interface Bookmark {
  filter: string;
  key?: string;
}

interface ListPageProps extends PageProps {
  drafts: DraftStore;
  bookmark: MutableRef<Bookmark>;
}

export function ListPage({ view, go, drafts, bookmark }: ListPageProps): JSX.Element {
  const { board } = view;
  const field = useRef<HTMLInputElement>(null);
  const [filter, setFilter] = useState(bookmark.current.filter);
  const [chosen, setChosen] = useState<{ key: string; index: number } | null>(
    bookmark.current.key === undefined ? null : { key: bookmark.current.key, index: 0 },
  );
  const [usingKeyboard, setUsingKeyboard] = useState(false);
  const { pointing, rootProps, refit } = usePointerHold(board.agents.length > 0);
  const { send, run, openMenu, failure, clearFailure, overlay } = useCommands(go, (id) =>
    held.markHandled(id),
  );
  const covered = overlay !== null;
  const kindLabel = (kind: string): string => kindLabelOf(view, kind);
  const hold = pointing ? 'pointer' : usingKeyboard || covered ? 'keyboard' : null;
  const held = useHeldLayout(board, hold, (layout) => filterLayout(layout, filter, kindLabel));
  const { cards, rows } = held.layout;
  const groups = groupRows(rows);
  const entries = [...cards, ...groups.flatMap((group) => group.rows)];
  // When the chosen entry disappears, the entry that takes its place is selected.
  const selected =
    entries.find(({ key }) => key === chosen?.key) ??
    entries[Math.min(chosen?.index ?? 0, entries.length - 1)];
  // The user did not choose this entry, so a shortcut may be meant for the one that disappeared.
  const selectionSlipped = chosen !== null && selected?.key !== chosen.key;
  const shifts = useShifts({ board, hold, entries, selectedKey: selected?.key });
  const hasAgents = board.agents.length > 0 || entries.length > 0;

  const options =
    selected && !selectionSlipped && !selected.was && cards.includes(selected)
      ? (selected.agent.question?.options.length ?? 0)
      : 0;
  const answerKeys =
    options > 0 ? `${commandKeyName(view.platform)} 1–${Math.min(options, 9)}` : null;

  bookmark.current = { filter, key: chosen?.key };
  useLayoutEffect(() => {
    if (chosen) document.getElementById(chosen.key)?.scrollIntoView({ block: 'nearest' });
  }, []);
  // Pins the selection to the first card, so that it stays there when a new card goes above it.
  useLayoutEffect(() => {
    if (chosen === null && cards[0]) setChosen({ key: cards[0].key, index: 0 });
  });
  useLayoutEffect(() => {
    if (!covered) field.current?.focus();
  }, [covered]);

  function choose(entry: Entry, by: 'pointer' | 'keyboard'): void {
    setUsingKeyboard(by === 'keyboard');
    if (entry.key !== chosen?.key) setChosen({ key: entry.key, index: entries.indexOf(entry) });
  }

  function catchUp(): void {
    refit();
    held.catchUp();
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
    go,
    hasShifted: shifts.hasShifted,
    hasDraft: (agent) => draftFor(drafts.texts, 'message', agent, board) !== undefined,
    point: (entry) => choose(entry, 'pointer'),
    open: ({ agent }) =>
      hasPane(agent) ? send('jump', { id: agent.id }) : run(detailsAction(agent)),
    openActions: ({ agent }, anchor) => {
      const actions = agentActions(agent, board.queue.includes(agent.id));
      openMenu({ label: `Actions for ${agent.name}`, actions, anchor });
    },
  };

  /** Handles a navigation key or an answer shortcut. Returns whether the key was used. */
  function handleListKey(event: KeyboardEvent, from: Entry): boolean {
    const { key, target } = event;
    const option = optionOf(event);
    const step = STEPS[key];
    const inField = target === field.current;
    if (step !== undefined) {
      const index = Math.max(0, Math.min(entries.indexOf(from) + step, entries.length - 1));
      const next = entries[index] ?? from;
      choose(next, 'keyboard');
      field.current?.focus();
      document.getElementById(next.key)?.scrollIntoView({ block: 'nearest' });
    } else if (key === 'Enter' && inField) {
      if (!shifts.hasSelectionShifted()) list.open(from);
    } else if (key === 'ArrowRight' && inField && field.current?.selectionStart === filter.length) {
      const anchor = document.getElementById(from.key)?.getBoundingClientRect();
      choose(from, 'keyboard');
      if (anchor) list.openActions(from, anchor);
    } else if (option !== null) {
      choose(from, 'keyboard');
      const entry = document.getElementById(from.key);
      if (entry && !selectionSlipped) pressOption(entry, option);
    } else {
      return false;
    }
    return true;
  }

  useKey((event) => {
    if (event.key === 'Escape') {
      if (filter === '') send('hidePopover', undefined);
      else changeFilter('');
    } else if (selected && handleListKey(event, selected)) {
      event.preventDefault();
    } else if (/^(\S|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      field.current?.focus();
    }
  });

  /** A click leaves the focus in the filter field, unless it is on text that can be copied. */
  function keepFocus(event: MouseEvent): void {
    if (!(event.target as Element).closest('input, .banner p, .empty code, dialog'))
      event.preventDefault();
  }

  return (
    <div class="popover" {...rootProps} onMouseDown={keepFocus}>
      <div class="top">
        <Header board={board} send={send} go={go} openMenu={openMenu}>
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
        </Header>
      </div>
      <main class="scroller" tabIndex={-1} onFocusIn={() => setUsingKeyboard(true)}>
        <div class="content">
          {!hasAgents && <EmptyState view={view} send={send} />}
          {hasAgents && entries.length === 0 && (
            <p class="no-match" role="status">
              No agent matches. Esc clears the filter.
            </p>
          )}
          {entries.length > 0 && (
            <AgentList cards={cards} groups={groups} home={view.homeDirectory} list={list} />
          )}
        </div>
      </main>
      <Banners view={view} failure={failure} clearFailure={clearFailure} send={send}>
        <DraftBanners view={view} go={go} drafts={drafts} />
        <LaunchBanners go={go} />
      </Banners>
      <Footer
        hasAgents={hasAgents}
        canStart={!view.demo}
        heldBack={held.heldBack}
        answerKeys={answerKeys}
        catchUp={catchUp}
        go={go}
        send={send}
      />
      {overlay}
    </div>
  );
}
