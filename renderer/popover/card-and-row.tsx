// One agent, as a card in the queue or as a row under its project.
import type { ComponentChildren, JSX } from 'preact';
import type { Agent } from '../../main/model/board';
import { detailOf, fullName } from '../../main/model/wording';
import { Icon } from '../shared/icon';
import { StateIcon } from '../shared/state-icon';
import { Request } from './acting/request';
import {
  canDismiss,
  canMessage,
  detailsAction,
  mainActions,
  messageAction,
  resumeAction,
  snoozeActions,
  type Action,
  type Send,
} from './actions';
import { Clock } from './clock';
import { subjectOf } from './click-guard';
import type { Entry } from './layout';
import {
  Branch,
  Estimate,
  Location,
  Mark,
  Marks,
  MergeRequestLink,
  PromptClock,
} from './indicators';
import type { MenuRequest } from './menu';
import { spokenLabel, statusOf } from './phrases';
import type { PageProps } from './route';

/** The state and callbacks that the list passes to each of its entries. */
export interface ListControls {
  selectedKey: string | undefined;
  kindLabel: (kind: string) => string;
  point: (entry: Entry) => void;
  /** Jumps to the agent's pane, or shows its details if it has no pane. */
  open: (entry: Entry) => void;
  openActions: (entry: Entry, anchor: MenuRequest['anchor']) => void;
  openMenu: (menu: MenuRequest) => void;
  send: Send;
  run: (action: Action) => void;
  go: PageProps['go'];
  hasShifted: (key: string) => boolean;
  hasDraft: (agent: Agent) => boolean;
  cacheMinutes: number;
}

interface EntryProps {
  entry: Entry;
  list: ListControls;
}

function Frame({
  entry,
  list,
  className,
  children,
}: EntryProps & { className: string; children: ComponentChildren }): JSX.Element {
  const { agent } = entry;
  return (
    <div
      id={entry.key}
      class={className}
      role="row"
      aria-selected={entry.key === list.selectedKey}
      aria-label={spokenLabel(agent, list.kindLabel(agent.kind))}
      data-agent={agent.id}
      data-state={agent.state}
      onPointerMove={() => list.point(entry)}
      onClickCapture={(event) => list.hasShifted(entry.key) && event.stopPropagation()}
      onClick={() => list.open(entry)}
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

function MoreButton({ entry, list }: EntryProps): JSX.Element {
  return (
    <EntryButton
      label={`Actions for ${entry.agent.name}`}
      run={(anchor) => list.openActions(entry, anchor)}
    >
      <Icon name="more" />
    </EntryButton>
  );
}

function CardActions({ entry, list }: EntryProps): JSX.Element {
  const { agent } = entry;
  return (
    <span class="card-actions">
      {agent.question !== null && canMessage(agent) && (
        <EntryButton className="accent" run={() => list.run(messageAction(agent))}>
          Reply
        </EntryButton>
      )}
      {agent.resumable && (
        <EntryButton
          className="accent"
          subject={agent.id}
          run={() => list.run(resumeAction(agent))}
        >
          Resume
        </EntryButton>
      )}
      {canDismiss(agent) && (
        <EntryButton
          subject={`${agent.state} ${agent.since}`}
          run={() => list.send('dismiss', { id: agent.id })}
        >
          Dismiss
        </EntryButton>
      )}
      <EntryButton
        run={(anchor) => list.openMenu({ label: 'Snooze', actions: snoozeActions(agent), anchor })}
      >
        Snooze
      </EntryButton>
      <MoreButton entry={entry} list={list} />
    </span>
  );
}

export function Card({ entry, list }: EntryProps): JSX.Element {
  const { agent, was } = entry;
  return (
    <Frame entry={entry} list={list} className={was ? 'card settled' : 'card'}>
      <div class="entry-text" role="gridcell">
        <div class="line">
          <bdi class="name clip" title={fullName(agent)}>
            {fullName(agent)}
          </bdi>
          <span class="status">{statusOf(agent)}</span>
          <Marks agent={agent} />
          <Clock since={agent.since} />
        </div>
        <Request
          agent={was ?? agent}
          go={list.go}
          over={was !== undefined}
          tabbable={entry.key === list.selectedKey}
        />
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

/**
 * The buttons appear on hover, over the end of the row's second line, so they need no room. A
 * closed row always shows them, because Resume and Forget must not appear under the pointer.
 */
function RowButtons({ entry, list }: EntryProps): JSX.Element {
  const { agent } = entry;
  return (
    <span class={agent.closedAt === null ? 'row-buttons' : 'row-buttons lasting'}>
      {agent.closedAt !== null &&
        mainActions(agent).map((action) => (
          <EntryButton key={action.label} subject={subjectOf(action)} run={() => list.run(action)}>
            {action.label}
          </EntryButton>
        ))}
      {canMessage(agent) && (
        <EntryButton label={`Message ${agent.name}`} run={() => list.run(messageAction(agent))}>
          <Icon name="message" />
        </EntryButton>
      )}
      <EntryButton label={`Details of ${agent.name}`} run={() => list.run(detailsAction(agent))}>
        <Icon name="info" />
      </EntryButton>
      <MoreButton entry={entry} list={list} />
    </span>
  );
}

export function Row({ entry, list }: EntryProps): JSX.Element {
  const { agent } = entry;
  const { id, mergeRequest, bypassHint } = agent;
  const detail = detailOf(agent);
  const branch = agent.branch !== null && agent.parent === null && <Branch name={agent.branch} />;
  // Only facts that seldom change get a line of their own, so rows keep their height.
  const hasThirdLine = agent.parent === null && (mergeRequest !== null || bypassHint !== null);
  const className = [
    'row',
    (agent.muted || agent.snoozedUntil !== null) && 'silenced',
    agent.parent !== null && 'child',
  ];
  return (
    <Frame entry={entry} list={list} className={className.filter(Boolean).join(' ')}>
      <div class="entry-text" role="gridcell">
        <div class="line">
          <bdi class="name clip" title={agent.name}>
            {agent.name}
          </bdi>
          <bdi class="kind clip">{list.kindLabel(agent.kind)}</bdi>
          <Marks agent={agent} />
          {list.hasDraft(agent) && <Mark icon="message" label="You have an unsent message" />}
          <Location agent={agent} />
          <PromptClock agent={agent} cacheMinutes={list.cacheMinutes} />
        </div>
        <div class="line summary">
          <span class="status">{statusOf(agent)}</span>
          <bdi class="clip detail" title={detail ?? undefined}>
            {detail}
          </bdi>
          {agent.eta && <Estimate eta={agent.eta} />}
          {!hasThirdLine && agent.closedAt === null && branch}
          {entry.was ? 'No longer listed' : <RowButtons entry={entry} list={list} />}
        </div>
        {hasThirdLine && (
          <div class="line context">
            {branch}
            {mergeRequest && (
              <MergeRequestLink
                request={mergeRequest}
                open={() => list.send('openMergeRequest', { id })}
              />
            )}
            {bypassHint !== null && (
              <code class="clip" title={`Start it with ${bypassHint} to bypass permissions`}>
                {bypassHint}
              </code>
            )}
          </div>
        )}
      </div>
    </Frame>
  );
}
