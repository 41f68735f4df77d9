// The bars above and below the list.
import type { ComponentChildren, JSX } from 'preact';
import type { Board } from '../../main/model/board';
import { headline } from '../../main/model/wording';
import { Icon } from '../shared/icon';
import { PAUSE_ACTIONS, type Send } from './actions';
import type { MenuRequest } from './menu';
import type { PageProps } from './route';

interface HeaderProps {
  board: Board;
  send: Send;
  go: PageProps['go'];
  openMenu: (menu: MenuRequest) => void;
  /** The filter field, which replaces the headline once it has text. */
  children: ComponentChildren;
}

export function Header({ board, send, go, openMenu, children }: HeaderProps): JSX.Element {
  const [lead, ...rest] = headline(board).split(' · ');
  return (
    <header class="head">
      <div class="title">
        <h1 class="clip" aria-live="polite">
          {lead}
          <span>{rest.map((part) => ` · ${part}`).join('')}</span>
        </h1>
        <Icon name="search" />
        {children}
      </div>
      <button
        class="ghost"
        aria-haspopup="menu"
        onClick={({ currentTarget }) =>
          openMenu({
            label: 'Pause alerts',
            actions: PAUSE_ACTIONS,
            anchor: currentTarget.getBoundingClientRect(),
          })
        }
      >
        Pause
        <Icon name="down" />
      </button>
      <button
        class="ghost"
        aria-label="Timeline"
        title="Timeline"
        onClick={() => go({ page: 'timeline' })}
      >
        <Icon name="chart" />
      </button>
      <button
        class="ghost"
        aria-label="Preferences"
        title="Preferences"
        onClick={() => send('openPreferences', undefined)}
      >
        <Icon name="gear" />
      </button>
    </header>
  );
}

interface FooterProps {
  hasAgents: boolean;
  /** False in the demo, which cannot start agents. */
  canStart: boolean;
  heldBack: number;
  /** The keys that answer the selected card, if it has options. */
  answerKeys: string | null;
  catchUp: () => void;
  go: PageProps['go'];
  send: Send;
}

export function Footer({
  hasAgents,
  canStart,
  heldBack,
  answerKeys,
  catchUp,
  go,
  send,
}: FooterProps): JSX.Element {
  return (
    <footer class="foot">
      {hasAgents ? (
        <>
          <span class="hint">
            <kbd aria-label="Enter">
              <Icon name="enter" />
            </kbd>
            Jump
          </span>
          <span class="hint">
            <kbd aria-label="Right arrow">
              <Icon name="forward" />
            </kbd>
            Actions
          </span>
          {heldBack === 0 && (
            <span class="hint">
              {answerKeys !== null && <kbd class="word">{answerKeys}</kbd>}
              {answerKeys === null ? 'Type to filter' : 'Answer'}
            </span>
          )}
        </>
      ) : (
        <span class="hint">Panelight</span>
      )}
      {heldBack > 0 && (
        <button class="primary" onClick={catchUp}>
          Show {heldBack} new
        </button>
      )}
      {canStart && (
        <button
          class="ghost new"
          aria-label="New agent"
          title="New agent"
          onClick={() => go({ page: 'new' })}
        >
          <Icon name="plus" />
          New
        </button>
      )}
      <button
        class="ghost quit"
        aria-label="Quit Panelight"
        title="Quit Panelight"
        data-subject=""
        onClick={() => send('quit', undefined)}
      >
        <Icon name="power" />
      </button>
    </footer>
  );
}
