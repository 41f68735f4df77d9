// The small icons and labels on a need or a row.
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { mergeRequestName, type Eta } from '../../main/model/actions';
import type { MergeRequest } from '../../main/model/merge-request';
import type { Agent } from '../../main/model/board';
import { describeContext, isContextFilling } from '../../main/model/context-use';
import { isCacheExpired } from '../../main/model/groups';
import { plural } from '../../main/model/wording';
import { hostTag } from '../shared/hosts';
import { Icon, type IconName } from '../shared/icon';
import { Clock, Tick } from './clock';
import { describeEta, describeMergeRequest, placeOf, timeOfDay, whereabouts } from './phrases';

const PIPELINE_ICONS = { passed: 'check', failed: 'close', running: 'running' } as const;

export function Mark(props: { icon: IconName; label: string; count?: number }): JSX.Element {
  return (
    <span class={`mark ${props.icon}`} role="img" aria-label={props.label} title={props.label}>
      <Icon name={props.icon} />
      {props.count}
    </span>
  );
}

export function Marks({ agent }: { agent: Agent }): JSX.Element {
  const { subagents, context } = agent;
  return (
    <>
      {agent.bypass && agent.closedAt === null && (
        <span class="pill bypass" title="It runs with permissions bypassed">
          Bypass
        </span>
      )}
      {context && agent.closedAt === null && isContextFilling(context) && (
        <span
          class={context.limit === null ? 'pill' : 'pill full'}
          title="The size of its context, in tokens"
        >
          {describeContext(context)}
        </span>
      )}
      {subagents > 0 && (
        <Mark icon="subagents" label={plural(subagents, 'subagent')} count={subagents} />
      )}
      {agent.background && <Mark icon="layers" label="Background work is running" />}
      {agent.muted && <Mark icon="muted" label="Muted" />}
      {agent.snoozedUntil !== null && (
        <Mark icon="snooze" label={`Snoozed until ${timeOfDay(agent.snoozedUntil)}`} />
      )}
    </>
  );
}

/** There is room for only one: the host if it is remote, or else the pane. The tooltip has both. */
export function Location({ agent }: { agent: Agent }): JSX.Element | null {
  const { tmux } = agent;
  const word = hostTag(agent.host) ?? placeOf(agent);
  if (word === null && (tmux === null || agent.closedAt !== null)) return null;
  return (
    <code class="location" title={whereabouts(agent)}>
      <bdi class="clip">{word ?? tmux?.session}</bdi>
      {word === null && tmux && <span>{`:${tmux.window}.${tmux.paneIndex}`}</span>}
    </code>
  );
}

export function PromptClock(props: { agent: Agent; cacheMinutes: number }): JSX.Element {
  useContext(Tick);
  const { lastPromptAt, since, closedAt } = props.agent;
  const lapsed = closedAt === null && isCacheExpired(props.agent, props.cacheMinutes, Date.now());
  return (
    <span class="prompt-clock" title={lastPromptAt ? 'Since its last prompt' : 'In this state'}>
      {lapsed && <Mark icon="cold" label="Its prompt cache has lapsed" />}
      <Clock since={lastPromptAt ?? since} />
    </span>
  );
}

export function Estimate({ eta }: { eta: Eta }): JSX.Element {
  useContext(Tick);
  const { short, long } = describeEta(eta, Date.now());
  return (
    <span class="eta" role="img" aria-label={long} title={long}>
      {short}
    </span>
  );
}

export function Branch({ name }: { name: string }): JSX.Element {
  return (
    <span class="branch" title={name}>
      <Icon name="branch" />
      <bdi class="clip">{name}</bdi>
    </span>
  );
}

export function MergeRequestLink(props: { request: MergeRequest; open: () => void }): JSX.Element {
  const { state, pipeline } = props.request;
  const label = describeMergeRequest(props.request);
  return (
    <button
      class="merge-request"
      tabIndex={-1}
      data-pipeline={pipeline}
      aria-label={label}
      title={label}
      onClick={(event) => {
        event.stopPropagation();
        props.open();
      }}
    >
      {mergeRequestName(props.request)}
      {state !== 'open' && ` ${state}`}
      {pipeline && <Icon name={PIPELINE_ICONS[pipeline]} />}
    </button>
  );
}
