// The bars above and below the list.
import type { ComponentChildren, JSX } from 'preact';
import type { View } from '../../main/model/ipc';
import { headline } from '../../main/model/wording';
import { Icon } from '../shared/icon';
import { PAUSE_ACTIONS, type Send } from './actions';
import type { MenuRequest } from './menu';
import type { PageProps } from './route';
import { boundTo } from './shortcuts';
import { UsageLine } from './usage';

interface HeaderProps {
  view: View;
  send: Send;
  go: PageProps['go'];
  openMenu: (menu: MenuRequest) => void;
  /** The filter field, which replaces the headline once it has text. */
  children: ComponentChildren;
}

export function Header({ view, send, go, openMenu, children }: HeaderProps): JSX.Element {
  const [lead, ...rest] = headline(view.board).split(' · ');
  return (
    <header class="head">
      <div class="title">
        <h1 class="clip" aria-live="polite">
          {lead}
          <span>{rest.map((part) => ` · ${part}`).join('')}</span>
        </h1>
        <UsageLine view={view} />
        <Icon name="search" />
        {children}
      </div>
      <button
        class="ghost"
        {...boundTo('pause')}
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
        {...boundTo('timeline')}
        onClick={() => go({ page: 'timeline' })}
      >
        <Icon name="chart" />
      </button>
      <button
        class="ghost"
        aria-label="Preferences"
        title="Preferences"
        {...boundTo('preferences')}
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
  /** What Dismiss all would dismiss. */
  dismissible: string[];
  dismissAll: () => void;
  catchUp: () => void;
  go: PageProps['go'];
  send: Send;
}

export function Footer({
  hasAgents,
  canStart,
  heldBack,
  dismissible,
  dismissAll,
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
          <button class="ghost hint" aria-label="Keys" onClick={() => go({ page: 'keys' })}>
            <kbd class="word">?</kbd>
            Keys
          </button>
        </>
      ) : (
        <span class="hint">Panelight</span>
      )}
      <span class="spacer" />
      {heldBack === 0 && dismissible.length > 0 && (
        <button
          class="ghost"
          {...boundTo('dismissAll')}
          data-subject={dismissible.join()}
          onClick={dismissAll}
        >
          Dismiss all
        </button>
      )}
      {heldBack > 0 && (
        <button class="primary" {...boundTo('catchUp')} onClick={catchUp}>
          Show {heldBack} new
        </button>
      )}
      {canStart && (
        <button
          class="ghost new"
          aria-label="New agent"
          title="New agent"
          {...boundTo('new')}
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
