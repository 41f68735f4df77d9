import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState, type MutableRef } from 'preact/hooks';
import { canDismiss } from '../../main/model/dismiss';
import { kindLabelOf } from '../shared/kinds';
import { LaunchBanners } from './acting/launch-page';
import { ResumeAllBanner } from './acting/resume-all-page';
import type { Outbox } from './acting/use-outbox';
import { agentActions, canJump, detailsAction } from './actions';
import { AgentList, LIST_ID } from './agent-list';
import { Banners } from './banners';
import { Footer, Header } from './header-footer';
import { DraftBanners, FailedAnswerBanners } from './draft-banners';
import { draftFor } from './draft-recipient';
import { EmptyState } from './empty-state';
import type { ListControls } from './entry';
import { filterLayout, groupRows, type Entry } from './layout';
import { handleListKey } from './queue/list-keys';
import { useSelection, type Chosen } from './queue/use-selection';
import type { PageProps } from './route';
import { isTextBox } from './typing-guard';
import { useCommands } from './use-commands';
import type { DraftStore } from './use-drafts';
import { useHeldLayout, type Handled } from './use-held-layout';
import { useKey } from './use-key';
import { usePointerHold } from './use-pointer-hold';
import { useShifts } from './use-list-shifts';

/** What is kept while another page shows, and the request that was answered on that page. */
export interface Bookmark {
  filter: string;
  chosen: Chosen | null;
  answered?: Handled | undefined;
}

interface ListPageProps extends PageProps {
  drafts: DraftStore;
  outbox: Outbox;
  bookmark: MutableRef<Bookmark>;
}

export function ListPage({ view, go, drafts, outbox, bookmark }: ListPageProps): JSX.Element {
  const { board } = view;
  const field = useRef<HTMLInputElement>(null);
  const [restored] = useState(bookmark.current);
  const [filter, setFilter] = useState(restored.filter);
  const [usingKeyboard, setUsingKeyboard] = useState(false);
  const { pointing, rootProps, refit } = usePointerHold(board.agents.length > 0);
  const markHandled = (id: string): void =>
    held.markHandled({ id, question: board.agents.find((one) => one.id === id)?.question ?? null });
  const { send, run, openMenu, failure, clearFailure, overlay } = useCommands(go, markHandled);
  const covered = overlay !== null;
  const kindLabel = (kind: string): string => kindLabelOf(view, kind);
  const hold = pointing ? 'pointer' : usingKeyboard || covered ? 'keyboard' : null;
  const held = useHeldLayout(board, hold, (layout) => filterLayout(layout, filter, kindLabel));
  const { needs, rows } = held.layout;
  const groups = groupRows(rows);
  const entries = [...needs, ...groups.flatMap((group) => group.rows)];
  // After an answer on its own page, the need may have gone before the list is drawn.
  const isAnswered = restored.answered !== undefined && !board.queue.includes(restored.answered.id);
  const selection = useSelection(
    { needs, entries, cleared: held.cleared },
    isAnswered ? null : restored.chosen,
  );
  const { selected, open } = selection;
  const hasCleared = held.cleared.length > 0;
  const shifts = useShifts({ board, hold, entries, selectedKey: selected?.key, hasCleared });
  const hasAgents = board.agents.length > 0 || entries.length > 0;
  const dismissible = needs.filter(({ agent, was }) => !was && canDismiss(agent));

  bookmark.current = { filter, chosen: selection.chosen };
  useLayoutEffect(() => restored.answered && held.markHandled(restored.answered), []);
  // The selection stays in view, also when the queue reorders around it.
  useLayoutEffect(() => {
    if (selected) document.getElementById(selected.key)?.scrollIntoView({ block: 'nearest' });
  }, [selection.chosen, selected && needs.indexOf(selected)]);
  useLayoutEffect(() => {
    if (!covered) field.current?.focus();
  }, [covered]);

  function choose(entry: Entry): void {
    setUsingKeyboard(true);
    selection.choose(entry);
  }

  function dismissAll(): void {
    const ids = dismissible.map(({ agent }) => agent.id);
    ids.forEach(markHandled);
    send('dismissAll', { ids });
  }

  function catchUp(): void {
    refit();
    held.catchUp();
  }

  function changeFilter(text: string): void {
    setFilter(text);
    selection.choose(null);
    catchUp();
    document.querySelector('.scroller')?.scrollTo(0, 0);
  }

  const list: ListControls = {
    selectedKey: selected?.key,
    openKey: open?.key,
    kindLabel,
    drafts,
    outbox,
    send,
    run,
    openMenu,
    cacheMinutes: view.settings.cacheMinutes,
    go,
    hasShifted: shifts.hasShifted,
    markHandled: held.markHandled,
    draftOf: (agent) => draftFor(drafts.texts, 'message', agent, board),
    select: selection.choose,
    jump: ({ agent }) =>
      canJump(agent) ? send('jump', { id: agent.id }) : run(detailsAction(agent)),
    openActions: (entry, anchor) => {
      const { agent } = entry;
      selection.choose(entry);
      const actions = agentActions(agent, board.queue.includes(agent.id));
      openMenu({ label: `Actions for ${agent.name}`, actions, anchor });
    },
  };

  useKey((event) => {
    if (field.current === null) return;
    handleListKey(event, {
      ...{ list, entries, selection, choose },
      queue: board.queue,
      hasJustMoved: shifts.hasSelectionShifted(),
      field: field.current,
      clearFilter: () => changeFilter(''),
    });
  });

  /** A click leaves the focus in the filter field, unless it is on text that can be copied. */
  function keepFocus(event: MouseEvent): void {
    if (
      !(event.target as Element).closest(
        'input, textarea, .reading, .banner p, .empty code, dialog',
      )
    )
      event.preventDefault();
  }

  return (
    <div class="popover" {...rootProps} onMouseDown={keepFocus}>
      <div class="top">
        <Header view={view} send={send} go={go} openMenu={openMenu}>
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
      <main
        class="scroller"
        tabIndex={-1}
        onFocusIn={() => setUsingKeyboard(true)}
        onPointerMove={() => setUsingKeyboard(isTextBox(document.activeElement))}
      >
        <div class="content">
          {!hasAgents && <EmptyState view={view} send={send} />}
          {hasAgents && entries.length === 0 && (
            <p class="no-match" role="status">
              No agent matches. Esc clears the filter.
            </p>
          )}
          {entries.length > 0 && (
            <AgentList needs={needs} groups={groups} home={view.homeDirectory} list={list} />
          )}
        </div>
      </main>
      <Banners view={view} failure={failure} clearFailure={clearFailure} send={send}>
        <FailedAnswerBanners except={open?.was ?? open?.agent} answers={outbox.answers} />
        <DraftBanners {...{ view, go, drafts }} except={open?.agent} answers={outbox.answers} />
        <ResumeAllBanner view={view} go={go} />
        <LaunchBanners go={go} />
      </Banners>
      <Footer
        hasAgents={hasAgents}
        canStart={!view.demo}
        heldBack={held.heldBack}
        dismissible={dismissible.map(({ agent }) => `${agent.id} ${agent.since}`)}
        dismissAll={dismissAll}
        catchUp={catchUp}
        go={go}
        send={send}
      />
      {overlay}
    </div>
  );
}
