// Composes the title and body of an alert. plan.ts decides when an alert is sent.
import type { Agent, Usage } from '../model/board';
import { LOCAL } from '../hosts/local';
import type { AlertType } from '../model/alert-log';
import { needsChoice } from '../model/closing-question';
import { STATE_GLYPHS, STATE_LABELS, type State } from '../model/states';
import { clip, oneLine } from '../model/text';
import {
  detailOf,
  fullName,
  lastSegment,
  plural,
  privateName,
  shortDuration,
  withPrivateName,
} from '../model/wording';
import type { Need } from '../monitor/board/needs';

export interface Alert {
  type: AlertType;
  title: string;
  body: string;
  silent: boolean;
  /** The worst state among its agents. */
  state: State;
  /** Most urgent first. A click jumps to the first agent that is still waiting. */
  needs: Need[];
  /** A `usage` alert is about a quota, and has no needs. */
  usage?: Usage;
}

export type NeedAlertType = Exclude<AlertType, 'usage'>;

export interface ComposeOptions {
  privacy: boolean;
  /** The alert leaves this machine, so with `privacy` it says even less. */
  isForPhone?: boolean;
  sound: boolean;
  now: number;
}

const MAX_NAME = 48;
const MAX_LINES = 4;
const MAX_BODY = 240;
const MAX_LINE = 80;

/** A turn that ended with a question that the agent cannot go on without. */
export function awaitsChoice({ agent }: Need): boolean {
  return agent.question !== null && needsChoice(agent.question.text);
}

/** Finished work, which holds no agent up. */
export function isRoutine({ type, needs }: Pick<Alert, 'type' | 'needs'>): boolean {
  return type === 'finished' && !needs.some(awaitsChoice);
}

export function compose(
  type: NeedAlertType,
  needs: [Need, ...Need[]],
  options: ComposeOptions,
): Alert {
  const withPrivacy = options.isForPhone ? phoneName : privateName;
  const named = ({ agent }: Need): Agent => ({
    ...agent,
    name: clip(oneLine(options.privacy ? withPrivacy(agent) : fullName(agent)), MAX_NAME),
  });
  const [agent, agents] = [named(needs[0]), needs.map(named)];
  const alone = agents.length === 1 && type !== 'digest';
  return {
    type,
    title: titleOf(type, agent, agents.length, options.now),
    body:
      type === 'limit' || type === 'limit-reset'
        ? limitBody(type, agents)
        : alone
          ? bodyOf(agent, options.privacy)
          : listOf(agents, options.privacy),
    silent: !options.sound || isRoutine({ type, needs }) || type === 'digest',
    state: agent.state,
    needs: options.privacy
      ? needs.map((need) => ({ ...need, agent: withPrivateName(need.agent) }))
      : needs,
  };
}

/** The repository and the label. A window or a worktree may have been named after the prompt. */
function phoneName({ repository, project, label, kind }: Agent): string {
  const folder = repository ?? project;
  return [folder && lastSegment(folder), label].filter(Boolean).join('/') || kind;
}

export function composeUsage(usage: Usage, { sound, now }: Omit<ComposeOptions, 'privacy'>): Alert {
  const { kind, host, windowMinutes, usedPercent, resetsAt } = usage;
  const who = host === LOCAL ? kind : `${kind} on ${host}`;
  const window = shortDuration(windowMinutes * 60_000).replace(' 00m', '');
  return {
    type: 'usage',
    title: oneLine(`${who} has used ${Math.floor(usedPercent)}% of its ${window} quota`),
    body: resetLine(resetsAt, now),
    silent: !sound,
    state: 'retrying',
    needs: [],
    usage,
  };
}

function titleOf(type: NeedAlertType, agent: Agent, count: number, now: number): string {
  const who = count === 1 ? `${agent.name} · ${agent.kind}` : plural(count, 'agent');
  switch (type) {
    case 'blocked':
    case 'summary':
      return `${who} ${count === 1 ? 'needs' : 'need'} you`;
    case 'error':
      return `${who} failed`;
    case 'stuck':
      return `${who} looks stuck`;
    case 'finished':
      return `${who} ${count === 1 && agent.question ? 'has a question' : 'finished'}`;
    case 'reminder':
      return `${who} still waiting after ${shortDuration(now - Date.parse(agent.since))}`;
    case 'limit':
      return `${agent.kind} has reached its usage limit`;
    case 'limit-reset':
      return `The usage limit of ${agent.kind} has reset`;
    case 'digest':
      return `${plural(count, 'agent')} waiting for you`;
  }
}

function bodyOf(agent: Agent, privacy: boolean): string {
  const lines = privacy ? [] : (detailOf(agent) ?? '').split('\n').map(oneLine).filter(Boolean);
  if (lines.length === 0) return STATE_LABELS[agent.state];
  const more = lines.length > MAX_LINES ? ' …' : '';
  return clip(lines.slice(0, MAX_LINES).join('\n') + more, MAX_BODY);
}

function listOf(agents: Agent[], privacy: boolean): string {
  const listed = agents.length > MAX_LINES ? agents.slice(0, MAX_LINES - 1) : agents;
  const lines = listed.map((agent) => {
    const detail = (!privacy && detailOf(agent)) || STATE_LABELS[agent.state];
    return clip(`${STATE_GLYPHS[agent.state]} ${agent.name}: ${oneLine(detail)}`, MAX_LINE);
  });
  const more = agents.length - listed.length;
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join('\n');
}

function limitBody(type: AlertType, agents: Agent[]): string {
  const names = clip(agents.map(({ name }) => name).join(', '), MAX_BODY - 40);
  if (type === 'limit-reset') return `Can go on: ${names}`;
  const resetsAt = agents.find((agent) => agent.resetsAt !== null)?.resetsAt;
  if (!resetsAt) return `Stopped: ${names}`;
  return `${resetLine(resetsAt, Date.parse(agents[0]?.since ?? resetsAt))}\nStopped: ${names}`;
}

function resetLine(resetsAt: string, now: number): string {
  const soon = Date.parse(resetsAt) - now < 86_400_000;
  const time = new Date(resetsAt).toLocaleString([], {
    timeStyle: 'short',
    dateStyle: soon ? undefined : 'medium',
  });
  return `Resets ${soon ? 'at' : 'on'} ${time}`;
}
