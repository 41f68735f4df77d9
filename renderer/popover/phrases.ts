import { mergeRequestName, type Eta } from '../../main/model/actions';
import type { MergeRequest } from '../../main/model/merge-request';
import type { Agent, Place } from '../../main/model/board';
import { describeContext, isContextFilling } from '../../main/model/context-use';
import { STATE_LABELS } from '../../main/model/states';
import { oneLine } from '../../main/model/text';
import {
  detailOf,
  fullName,
  lastSegment,
  locationOf,
  shortDuration,
} from '../../main/model/wording';
import { hostTag } from '../shared/hosts';

/** More than a line holds. A request can be far longer. */
const MAX_GIST = 300;

/** `13:57`, with the weekday if that is not today. */
export function timeOfDay(time: string, now = new Date()): string {
  const date = new Date(time);
  const weekday = date.toDateString() === now.toDateString() ? undefined : 'short';
  return date.toLocaleTimeString(undefined, { weekday, hour: 'numeric', minute: '2-digit' });
}

/** The state in a word, or for an agent at work, what kind of work. */
export function statusOf({ state, activity }: Agent): string {
  if (state !== 'working' || activity === null) return STATE_LABELS[state];
  return activity === 'thinking' ? 'Thinking' : 'Executing';
}

/** What a need is about, in one line. */
export function gistOf(agent: Agent): string {
  const body = agent.question?.body;
  const line = (text: string): string => oneLine(text.slice(0, MAX_GIST));
  switch (body?.form) {
    case 'command':
      return line(`$ ${body.command}`);
    case 'edit':
      return line(`Edit ${body.files.map(({ path }) => lastSegment(path)).join(', ')}`);
    case 'plan':
      return line(`Plan: ${/[^#\s].*/.exec(body.markdown)?.[0] ?? ''}`);
    case 'tool':
      return line(body.name);
    case 'questions':
      return line(body.questions.map(({ question }) => question).join(' '));
    default:
      return line(detailOf(agent) ?? statusOf(agent));
  }
}

const PLACE_WORDS: Record<Place, string | null> = {
  tmux: null,
  terminal: 'terminal',
  editor: 'editor',
  background: 'background',
  none: 'headless',
};

/** Where an agent lives, in a word. Null in tmux, where its pane says more. */
export function placeOf({ place }: Agent): string | null {
  return PLACE_WORDS[place];
}

/** `shop:2.1 @buildbox` */
export function whereabouts(agent: Agent): string {
  const pane = placeOf(agent) ?? locationOf(agent);
  return [pane, hostTag(agent.host)].filter(Boolean).join(' ');
}

/** The time left if the finish time is known and still ahead, or else the progress so far. */
export function describeEta(eta: Eta, now: number): { short: string; long: string } {
  const { basis, done, total, at } = eta;
  const left = at === null ? 0 : Date.parse(at) - now;
  const progress = basis === 'percent' ? `${done}%` : `${done}/${total}`;
  const long = `Estimate: ${progress}${basis === 'todos' ? ' tasks' : ''} done`;
  if (left <= 0) return { short: `~${progress}`, long };
  return {
    short: `~${shortDuration(left)} left`,
    long: `${long}, about ${shortDuration(left)} left`,
  };
}

export function describeMergeRequest(request: MergeRequest): string {
  const { title, state, pipeline } = request;
  return `${mergeRequestName(request)} ${title} (${state}${pipeline ? `, pipeline ${pipeline}` : ''})`;
}

/**
 * What a screen reader says for an entry. The clock is left out, or each tick would be read out.
 */
export function spokenLabel(agent: Agent, kindLabel: string): string {
  return [
    fullName(agent),
    statusOf(agent),
    detailOf(agent)?.slice(0, MAX_GIST),
    kindLabel,
    whereabouts(agent),
    agent.branch,
    agent.child && 'child agent',
    agent.bypass && 'permissions bypassed',
    agent.background && 'background work',
    agent.context && isContextFilling(agent.context) && `context ${describeContext(agent.context)}`,
    agent.muted && 'muted',
    agent.snoozedUntil !== null && 'snoozed',
  ]
    .filter(Boolean)
    .join(', ');
}
