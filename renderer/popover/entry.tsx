// What the needs in the queue and the rows below it have in common.
import type { ComponentChildren, JSX } from 'preact';
import type { Agent } from '../../main/model/board';
import type { Draft } from '../../main/model/drafts';
import { Icon } from '../shared/icon';
import type { Outbox } from './acting/use-outbox';
import type { Action, Send } from './actions';
import type { Entry } from './layout';
import type { MenuRequest } from './menu';
import { spokenLabel } from './phrases';
import type { PageProps } from './route';
import type { DraftStore } from './use-drafts';

/** The state and callbacks that the list passes to each of its entries. */
export interface ListControls {
  selectedKey: string | undefined;
  openKey: string | undefined;
  kindLabel: (kind: string) => string;
  select: (entry: Entry) => void;
  /** Jumps to the agent, or shows its details if there is nowhere to jump to. */
  jump: (entry: Entry) => void;
  openActions: (entry: Entry, anchor: MenuRequest['anchor']) => void;
  openMenu: (menu: MenuRequest) => void;
  send: Send;
  run: (action: Action) => void;
  go: PageProps['go'];
  hasShifted: (key: string) => boolean;
  /** The person has answered or replied to it, so it may leave the queue at once. */
  markHandled: (agent: Agent) => void;
  draftOf: (agent: Agent) => Draft | undefined;
  drafts: DraftStore;
  outbox: Outbox;
  cacheMinutes: number;
}

export interface EntryProps {
  entry: Entry;
  list: ListControls;
}

export function entryAttributes({ entry, list }: EntryProps): JSX.IntrinsicElements['div'] {
  const { agent } = entry;
  const data = { 'data-agent': agent.id, 'data-state': agent.state };
  return {
    ...data,
    id: entry.key,
    role: 'row',
    'aria-selected': entry.key === list.selectedKey,
    'aria-label': spokenLabel(agent, list.kindLabel(agent.kind)),
    onClickCapture(event) {
      // The buttons in an open need either have the click guard, or only open a box or a list.
      const isExempt = (event.target as Element).closest('.need-body button') !== null;
      if (!isExempt && list.hasShifted(entry.key)) event.stopPropagation();
    },
    onContextMenu(event) {
      event.preventDefault();
      list.openActions(entry, { right: event.clientX, bottom: event.clientY });
    },
  };
}

/** Out of the tab order: the keyboard reaches the same actions through the entry's menu. */
export function EntryButton(props: {
  label?: string;
  className?: string;
  subject?: string | undefined;
  run: (anchor: DOMRect) => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button
      class={`ghost ${props.className ?? ''}`}
      tabIndex={-1}
      aria-label={props.label}
      title={props.label}
      data-subject={props.subject}
      onClick={(event) => {
        event.stopPropagation();
        props.run(event.currentTarget.getBoundingClientRect());
      }}
    >
      {props.children}
    </button>
  );
}

export function MoreButton({ entry, list }: EntryProps): JSX.Element {
  return (
    <EntryButton
      label={`Actions for ${entry.agent.name}`}
      run={(anchor) => list.openActions(entry, anchor)}
    >
      <Icon name="more" />
    </EntryButton>
  );
}
