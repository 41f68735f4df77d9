import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Agent } from '../../../main/model/board';
import { describeContext } from '../../../main/model/context-use';
import { detailOf } from '../../../main/model/wording';
import { THIS_MACHINE } from '../../shared/hosts';
import { Icon } from '../../shared/icon';
import { kindLabelOf } from '../../shared/kinds';
import { tildePath } from '../../shared/paths';
import { StateIcon } from '../../shared/state-icon';
import { agentActions, changesAction, hasPane, mainActions } from '../actions';
import { draftFor } from '../draft-recipient';
import { subjectOf } from '../click-guard';
import { Estimate, Marks, MergeRequestLink, PromptClock } from '../indicators';
import { statusOf, whereabouts } from '../phrases';
import type { PageProps } from '../route';
import { Failure, FULL_HEIGHT, Sheet } from '../sheet';
import { useCommands } from '../use-commands';
import type { DraftStore } from '../use-drafts';
import { useKey } from '../use-key';
import { usePoll } from '../use-poll';
import { Figures, Messages, Todos } from './conversation-record';
import { LabelField } from './label-field';
import { LivePreview, LiveTail } from './live-output';

const TABS = ['Overview', 'Messages', 'Live'] as const;
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

function useDetails({ id, closedAt }: Agent): ReturnType<typeof usePoll<'getDetails'>> {
  return usePoll('getDetails', { id }, closedAt === null ? 2 : 0);
}

function Fact({
  name,
  children,
}: {
  name: string;
  children: ComponentChildren;
}): JSX.Element | null {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;
}

interface OverviewProps {
  agent: Agent;
  home: string;
  openRequest: () => void;
}

function Overview(props: OverviewProps): JSX.Element {
  const { agent } = props;
  const { value: details, failure } = useDetails(agent);
  const title = details?.title ?? agent.title;
  const directory = details?.directory ?? agent.cwd;
  const home = agent.host === THIS_MACHINE ? props.home : '';
  return (
    <>
      <Failure message={failure} />
      {title && <p class="conversation-title">{title}</p>}
      {details?.source && <Figures details={details} />}
      <dl class="facts">
        <Fact name="Model">{details?.model}</Fact>
        <Fact name="Directory">{directory && tildePath(directory, home)}</Fact>
        <Fact name="Branch">{agent.branch}</Fact>
        <Fact name={agent.mergeRequest?.forge === 'gitlab' ? 'Merge request' : 'Pull request'}>
          {agent.mergeRequest && (
            <>
              <MergeRequestLink request={agent.mergeRequest} open={props.openRequest} />{' '}
              {agent.mergeRequest.title}
            </>
          )}
        </Fact>
        <Fact name="Where">{whereabouts(agent)}</Fact>
        <Fact name="Context">{agent.context && describeContext(agent.context)}</Fact>
        <Fact name="To bypass">{agent.bypassHint && <code>{agent.bypassHint}</code>}</Fact>
      </dl>
      {details?.missing && <p class="note">{details.missing}</p>}
      <Todos todos={details?.todos ?? []} />
    </>
  );
}

function History({ agent }: { agent: Agent }): JSX.Element {
  const { value, failure } = useDetails(agent);
  if (value === null) return <Failure message={failure} />;
  return value.missing ? <p class="no-match">{value.missing}</p> : <Messages {...value} />;
}

interface DetailsProps extends PageProps {
  agent: Agent;
  labelling: boolean;
  drafts: DraftStore;
}

export function DetailsPage(props: DetailsProps): JSX.Element {
  const { view, go, agent, drafts } = props;
  const { id } = agent;
  const [tab, setTab] = useState<(typeof TABS)[number]>('Overview');
  const kept = draftFor(drafts.texts, 'label', agent, view.board);
  const [labelling, setLabelling] = useState(props.labelling || kept !== undefined);
  const { send, run, openMenu, failure, overlay } = useCommands(go);
  const actions = agentActions(agent, view.board.queue.includes(id)).filter(
    (action) => !('place' in action && action.place.page === 'details'),
  );

  useKey(({ key, target }) => {
    const step = STEPS[key];
    if (step === undefined || (target as Element).closest('input, pre')) return;
    setTab(TABS.at((TABS.indexOf(tab) + step) % TABS.length) ?? tab);
  });

  const tools = (
    <>
      <button
        class="ghost"
        aria-label="Label this agent"
        title="Label this agent"
        aria-expanded={labelling}
        onClick={() => setLabelling(!labelling)}
      >
        <Icon name="tag" />
      </button>
      <button
        class="ghost"
        aria-label="Actions"
        aria-haspopup="menu"
        onClick={({ currentTarget }) =>
          openMenu({ label: 'Actions', actions, anchor: currentTarget.getBoundingClientRect() })
        }
      >
        <Icon name="more" />
      </button>
    </>
  );
  const pinned = (
    <div class="details-head" data-state={agent.state}>
      {labelling && <LabelField {...{ agent, kept, drafts }} close={() => setLabelling(false)} />}
      <div class="line summary">
        <StateIcon state={agent.state} />
        <span class="status">{statusOf(agent)}</span>
        <bdi class="clip detail">{detailOf(agent)}</bdi>
        {agent.eta && <Estimate eta={agent.eta} />}
        <Marks agent={agent} />
        <PromptClock agent={agent} cacheMinutes={view.settings.cacheMinutes} />
      </div>
      <Failure message={failure} />
      <div class="segments" role="tablist" aria-label="Details">
        {TABS.map((name) => (
          <button key={name} role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
            {name === 'Live' && agent.closedAt !== null ? 'Last output' : name}
          </button>
        ))}
      </div>
    </div>
  );
  const main = [
    ...mainActions(agent),
    ...(agent.repository === null ? [] : [changesAction(agent)]),
  ];
  const foot =
    main.length > 0 &&
    main.toReversed().map((action) => (
      <button
        key={action.label}
        class={action === main[0] && action.icon !== 'trash' ? 'primary' : undefined}
        data-subject={subjectOf(action)}
        onClick={() => run(action)}
      >
        {action.label}
      </button>
    ));

  return (
    <>
      <Sheet
        title={agent.name}
        aside={kindLabelOf(view, agent.kind)}
        back={() => go(null)}
        height={FULL_HEIGHT}
        {...{ tools, pinned, foot }}
      >
        <div class="details" role="tabpanel" aria-label={tab}>
          {tab === 'Overview' && (
            <Overview
              agent={agent}
              home={view.homeDirectory}
              openRequest={() => send('openMergeRequest', { id })}
            />
          )}
          {tab === 'Messages' && <History agent={agent} />}
          {tab === 'Live' &&
            (hasPane(agent) ? (
              <LivePreview id={id} />
            ) : (
              <LiveTail id={id} closed={agent.closedAt !== null} />
            ))}
        </div>
      </Sheet>
      {overlay}
    </>
  );
}
