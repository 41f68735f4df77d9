import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from '../../main/model/ipc';
import { agentActions, type Send } from './actions';
import { AgentList, LIST_ID } from './agent-list';
import { Banners } from './banners';
import { Foot, Head } from './bars';
import { Ticker } from './clock';
import { EmptyState } from './empty-state';
import type { ListControls } from './entries';
import { countHeldBack, filterLayout, groupByProject, type Entry } from './layout';
import { Menu, type MenuRequest } from './menu';
import { useHeldLayout } from './use-held-layout';
import { useNaturalHeight } from './use-natural-height';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

/** Each showing starts afresh: no filter, no selection, no menu, scrolled to the top. */
export function Popover({ view }: { view: View }): JSX.Element {
  const [showing, setShowing] = useState(0);
  useLayoutEffect(() => {
    const reset = (): void => setShowing((count) => count + 1);
    // On hiding too, so that the window has its unfiltered height before it is next shown.
    const resetIfHidden = (): void => (document.hidden ? reset() : undefined);
    const stopListening = window.panelight.onShown(reset);
    document.addEventListener('visibilitychange', resetIfHidden);
    return () => {
      stopListening();
      document.removeEventListener('visibilitychange', resetIfHidden);
    };
  }, []);
  return (
    <Ticker>
      <Showing key={showing} view={view} />
    </Ticker>
  );
}

function Showing({ view }: { view: View }): JSX.Element {
  const { board } = view;
  const field = useRef<HTMLInputElement>(null);
  const [filter, setFilter] = useState('');
  const [chosen, setChosen] = useState<{ key: string; index: number } | null>(null);
  const [inList, setInList] = useState<'pointer' | 'keyboard' | null>(null);
  const [menu, setMenu] = useState<MenuRequest | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const { layout, markHandled, catchUp } = useHeldLayout(board, inList !== null || menu !== null);

  const kindLabel = (kind: string): string =>
    view.kinds.find(({ id }) => id === kind)?.label ?? kind;
  const { cards, rows } = filterLayout(layout, filter, kindLabel);
  const groups = groupByProject(rows);
  const entries = [...cards, ...groups.flatMap((group) => group.rows)];
  // When the chosen entry goes, the one that takes its place is selected.
  const selected =
    entries.find(({ key }) => key === chosen?.key) ??
    entries[Math.min(chosen?.index ?? 0, entries.length - 1)];

  useNaturalHeight();
  useLayoutEffect(() => {
    if (menu === null) field.current?.focus();
  }, [menu]);

  const send: Send = (name, payload) => {
    if (payload !== undefined && 'id' in payload) markHandled(payload.id);
    setFailure(null);
    void window.panelight.request(name, payload).then((outcome) => {
      if (!outcome.ok) setFailure(outcome.message);
    });
  };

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
    openMenu: setMenu,
    point: (entry) => choose(entry, 'pointer'),
    jump: ({ agent }) => {
      if (agent.state !== 'closed') send('jump', { id: agent.id });
    },
    openActions: ({ agent }, anchor) => {
      const actions = agentActions(agent, board.queue.includes(agent.id));
      if (actions.length > 0) setMenu({ label: `Actions for ${agent.name}`, actions, anchor });
    },
  };

  /** Returns whether the key meant something to the list. */
  function steer({ key, target }: KeyboardEvent, from: Entry): boolean {
    const step = STEPS[key];
    const inField = target === field.current;
    if (step !== undefined) {
      const index = Math.max(0, Math.min(entries.indexOf(from) + step, entries.length - 1));
      const next = entries[index] ?? from;
      choose(next, 'keyboard');
      field.current?.focus();
      document.getElementById(next.key)?.scrollIntoView({ block: 'nearest' });
    } else if (key === 'Enter' && inField) {
      list.jump(from);
    } else if (key === 'ArrowRight' && inField && field.current?.selectionStart === filter.length) {
      const anchor = document.getElementById(from.key)?.getBoundingClientRect();
      choose(from, 'keyboard');
      if (anchor) list.openActions(from, anchor);
    } else {
      return false;
    }
    return true;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') {
      if (filter === '') send('hidePopover', undefined);
      else changeFilter('');
    } else if (selected && steer(event, selected)) {
      event.preventDefault();
    } else if (/^(\S|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      field.current?.focus();
    }
  }

  // On the document, since the focus falls to the body when a focused button goes away.
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  });

  /** A click leaves the keyboard in the filter field, unless it is to select text to copy. */
  function keepFocus(event: MouseEvent): void {
    if (!(event.target as Element).closest('input, .banner p, .empty code')) event.preventDefault();
  }

  return (
    <div class="popover" onMouseDown={keepFocus}>
      <div class="top">
        <Head board={board} send={send} openMenu={setMenu}>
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
        <Banners view={view} failure={failure} clearFailure={() => setFailure(null)} send={send} />
      </div>
      <main
        class="scroller"
        tabIndex={-1}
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
        catchUp={catchUp}
        send={send}
      />
      {menu && <Menu {...menu} send={send} onClose={() => setMenu(null)} />}
    </div>
  );
}
