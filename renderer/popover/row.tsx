// One agent, as a row under its project.
import type { JSX } from 'preact';
import { detailOf } from '../../main/model/wording';
import { Icon } from '../shared/icon';
import { StateIcon } from '../shared/state-icon';
import { HeldMessages } from './acting/held-messages';
import { canMessage, detailsAction, mainActions, messageAction } from './actions';
import { subjectOf } from './click-guard';
import { blankDraft } from './draft-recipient';
import { EntryButton, entryAttributes, MoreButton, type EntryProps } from './entry';
import {
  Branch,
  Estimate,
  Location,
  Mark,
  Marks,
  MergeRequestLink,
  PromptClock,
} from './indicators';
import { gistOf, statusOf } from './phrases';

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
  const detail = detailOf(agent) === null ? null : gistOf(agent);
  const branch = agent.branch !== null && agent.parent === null && <Branch name={agent.branch} />;
  // Only facts that seldom change get a line of their own, so rows keep their height.
  const hasThirdLine = agent.parent === null && (mergeRequest !== null || bypassHint !== null);
  const className = [
    'row',
    (agent.muted || agent.snoozedUntil !== null) && 'silenced',
    agent.parent !== null && 'child',
  ];
  return (
    <div
      {...entryAttributes({ entry, list })}
      class={className.filter(Boolean).join(' ')}
      onClick={() => list.jump(entry)}
    >
      <StateIcon state={agent.state} />
      <div class="entry-text" role="gridcell">
        <div class="line">
          <bdi class="name clip" title={agent.name}>
            {agent.name}
          </bdi>
          <bdi class="kind clip">{list.kindLabel(agent.kind)}</bdi>
          <Marks agent={agent} />
          {list.draftOf(agent) && <Mark icon="message" label="You have an unsent message" />}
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
        <HeldMessages
          agent={agent}
          onTakenBack={(text) =>
            list.drafts.append(list.draftOf(agent) ?? blankDraft('message', agent), text)
          }
        />
      </div>
    </div>
  );
}
