// One agent, as a card in the queue or as a row under its project.
import type { ComponentChildren, JSX } from 'preact';
import type { Agent } from '../../main/model/board';
import { detailOf, fullName, locationOf } from '../../main/model/wording';
import { Icon, type IconName } from '../shared/icon';
import { StateIcon } from '../shared/state-icon';
import { canDismiss, muteAction, snoozeActions, type Send } from './actions';
import { Clock } from './clock';
import type { Entry } from './layout';
import type { MenuRequest } from './menu';
import { spokenLabel, statusOf, timeOfDay } from './phrases';

/** About how many characters fit across a card. */
const LINE_LENGTH = 56;

/** What the list lends to each of its entries. */
export interface ListControls {
  selectedKey: string | undefined;
  kindLabel: (kind: string) => string;
  point: (entry: Entry) => void;
  jump: (entry: Entry) => void;
  openActions: (entry: Entry, anchor: MenuRequest['anchor']) => void;
  openMenu: (menu: MenuRequest) => void;
  send: Send;
}

interface EntryProps {
  entry: Entry;
  list: ListControls;
}

function Frame({
  entry,
  list,
  look,
  children,
}: EntryProps & { look: string; children: ComponentChildren }): JSX.Element {
  const { agent } = entry;
  return (
    <div
      id={entry.key}
      class={look}
      role="row"
      aria-selected={entry.key === list.selectedKey}
      aria-label={spokenLabel(agent, list.kindLabel(agent.kind))}
      data-agent={agent.id}
      data-state={agent.state}
      onPointerMove={() => list.point(entry)}
      onClick={() => list.jump(entry)}
      onContextMenu={(event) => {
        event.preventDefault();
        list.openActions(entry, { right: event.clientX, bottom: event.clientY });
      }}
    >
      <StateIcon state={agent.state} />
      {children}
    </div>
  );
}

/** Out of the tab order: the keyboard reaches the same actions through the entry's menu. */
function EntryButton(props: {
  label?: string;
  run: (anchor: DOMRect) => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button
      class="ghost"
      tabIndex={-1}
      aria-label={props.label}
      onClick={(event) => {
        event.stopPropagation();
        props.run(event.currentTarget.getBoundingClientRect());
      }}
    >
      {props.children}
    </button>
  );
}

function Mark({ icon, label }: { icon: IconName; label: string }): JSX.Element {
  return (
    <span class="mark" role="img" aria-label={label} title={label}>
      <Icon name={icon} />
    </span>
  );
}

function Marks({ agent }: { agent: Agent }): JSX.Element {
  return (
    <>
      {agent.background && <Mark icon="layers" label="Background work is running" />}
      {agent.muted && <Mark icon="muted" label="Muted" />}
      {agent.snoozedUntil !== null && (
        <Mark icon="snooze" label={`Snoozed until ${timeOfDay(agent.snoozedUntil)}`} />
      )}
    </>
  );
}

function Location({ agent }: { agent: Agent }): JSX.Element | null {
  return (
    agent.tmux && (
      <code class="location" title={locationOf(agent) ?? undefined}>
        <bdi class="clip">{agent.tmux.session}</bdi>
        <span>{`:${agent.tmux.window}.${agent.tmux.paneIndex}`}</span>
      </code>
    )
  );
}

function Request({ agent }: { agent: Agent }): JSX.Element {
  const detail = detailOf(agent);
  const options = agent.question?.options ?? [];
  const fitOneLine = options.map(({ label }) => `1. ${label}`).join('   ').length <= LINE_LENGTH;
  return (
    <>
      {detail && (
        <p class="request" title={detail}>
          {detail}
        </p>
      )}
      {agent.resetsAt !== null && <p class="resets">Resets {timeOfDay(agent.resetsAt)}</p>}
      {options.length > 0 && (
        <ol class={fitOneLine ? 'options' : 'options stacked'} aria-label="Options in the terminal">
          {options.map(({ label }, index) => (
            <li key={index} title={label}>
              <bdi class="clip">{label}</bdi>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function CardActions({ entry: { agent }, list }: EntryProps): JSX.Element {
  const mute = muteAction(agent);
  return (
    <span class="card-actions">
      {canDismiss(agent) && (
        <EntryButton run={() => list.send('dismiss', { id: agent.id })}>Dismiss</EntryButton>
      )}
      <EntryButton
        run={(anchor) => list.openMenu({ label: 'Snooze', actions: snoozeActions(agent), anchor })}
      >
        Snooze
      </EntryButton>
      <EntryButton run={() => list.send(mute.name, mute.payload)}>{mute.label}</EntryButton>
    </span>
  );
}

export function Card({ entry, list }: EntryProps): JSX.Element {
  const { agent, was } = entry;
  return (
    <Frame entry={entry} list={list} look={was ? 'card settled' : 'card'}>
      <div class="entry-text" role="gridcell">
        <div class="line">
          <bdi class="name clip" title={fullName(agent)}>
            {fullName(agent)}
          </bdi>
          <span class="status">{statusOf(agent)}</span>
          <Marks agent={agent} />
          <Clock since={agent.since} />
        </div>
        <Request agent={was ?? agent} />
        <div class="line card-foot">
          <bdi class="kind clip">{list.kindLabel(agent.kind)}</bdi>
          <Location agent={agent} />
          {was ? (
            <span class="card-actions">No longer waiting</span>
          ) : (
            <CardActions entry={entry} list={list} />
          )}
        </div>
      </div>
    </Frame>
  );
}

export function Row({ entry, list }: EntryProps): JSX.Element {
  const { agent } = entry;
  const detail = detailOf(agent);
  return (
    <Frame
      entry={entry}
      list={list}
      look={agent.muted || agent.snoozedUntil !== null ? 'row hushed' : 'row'}
    >
      <div class="entry-text" role="gridcell">
        <div class="line">
          <bdi class="name clip" title={agent.name}>
            {agent.name}
          </bdi>
          <bdi class="kind clip">{list.kindLabel(agent.kind)}</bdi>
          <Marks agent={agent} />
          <Location agent={agent} />
          <Clock since={agent.since} />
        </div>
        <div class="line summary">
          <span class="status">{statusOf(agent)}</span>
          <bdi class="clip" title={detail ?? undefined}>
            {detail}
          </bdi>
          {agent.state !== 'closed' && (
            <EntryButton
              label={`Actions for ${agent.name}`}
              run={(anchor) => list.openActions(entry, anchor)}
            >
              <Icon name="more" />
            </EntryButton>
          )}
        </div>
      </div>
    </Frame>
  );
}
