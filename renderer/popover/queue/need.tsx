// One entry of the queue: a line, or if it is the open one, the line with what it asks for.
import type { JSX } from 'preact';
import { fullName } from '../../../main/model/wording';
import { Icon } from '../../shared/icon';
import { StateIcon } from '../../shared/state-icon';
import { ReplyBox } from '../acting/reply-box';
import { dialogOf, Request } from '../acting/request';
import { snoozeActions, wholeAction } from '../actions';
import { Clock } from '../clock';
import { EntryButton, entryAttributes, MoreButton, type EntryProps } from '../entry';
import { Location, Mark, Marks } from '../indicators';
import { gistOf } from '../phrases';

const GONE = 'No longer waiting';

function ClosedNeed({ entry, list }: EntryProps): JSX.Element {
  const { agent, was } = entry;
  return (
    <div class="line" role="gridcell">
      <StateIcon state={agent.state} />
      <bdi class="name clip">{fullName(agent)}</bdi>
      <bdi class="gist clip">{was ? GONE : gistOf(agent)}</bdi>
      {list.draftOf(agent) && <Mark icon="message" label="You have an unsent message" />}
      <Clock since={agent.since} />
    </div>
  );
}

function OpenNeed({ entry, list }: EntryProps): JSX.Element {
  const agent = entry.was ?? entry.agent;
  const over = entry.was !== undefined;
  const question = dialogOf(agent);
  const showWhole = (): void => list.run(wholeAction(agent));
  return (
    <>
      <div class="line" role="gridcell">
        <StateIcon state={entry.agent.state} />
        <bdi class="name clip" title={fullName(agent)}>
          {fullName(agent)}
        </bdi>
        {over ? (
          <span class="gist">{GONE}</span>
        ) : (
          <>
            <bdi class="kind clip">{list.kindLabel(agent.kind)}</bdi>
            <Location agent={agent} />
            <Marks agent={agent} />
            <Clock since={agent.since} />
            <span class="need-tools">
              <EntryButton label="Show all of it" run={showWhole}>
                <Icon name="expand" />
              </EntryButton>
              <EntryButton
                label="Snooze"
                run={(anchor) =>
                  list.openMenu({ label: 'Snooze', actions: snoozeActions(agent), anchor })
                }
              >
                <Icon name="snooze" />
              </EntryButton>
              <MoreButton entry={entry} list={list} />
            </span>
          </>
        )}
      </div>
      {/* Only a click on the line above is a jump. */}
      <div
        class="need-body"
        role="gridcell"
        onClick={(event) => event.stopPropagation()}
        onFocusIn={() => list.select(entry)}
      >
        {question ? (
          <Request
            {...{ agent, question, over }}
            drafts={list.drafts}
            answers={list.outbox.answers}
            review={showWhole}
            onAnswered={() => list.markHandled({ ...agent, question })}
          />
        ) : (
          <ReplyBox {...{ agent, over, list }} />
        )}
      </div>
    </>
  );
}

export function Need({ entry, list }: EntryProps): JSX.Element {
  const isOpen = entry.key === list.openKey;
  // The first click of a double click opens it, which moves it.
  const onClick = ({ detail }: MouseEvent): void => {
    if (detail > 1) return;
    if (isOpen) list.jump(entry);
    else list.select(entry);
  };
  return (
    <div
      {...entryAttributes({ entry, list })}
      class={entry.was ? 'need settled' : 'need'}
      aria-expanded={isOpen}
      onClick={onClick}
    >
      {isOpen ? <OpenNeed entry={entry} list={list} /> : <ClosedNeed entry={entry} list={list} />}
    </div>
  );
}
