// Phrases that the tray, the popover, notifications and the CLI share.
import type { Agent, Board } from './board';
import { oneLine } from './text';

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function lastSegment(path: string): string {
  return path.split('/').findLast(Boolean) ?? path;
}

export function projectName(agent: Agent): string | null {
  return agent.project === null ? null : lastSegment(agent.project);
}

/** `shop/checkout`, or `shop` where the agent is named after its project. */
export function fullName(agent: Agent): string {
  const project = projectName(agent);
  const alone = project === null || project === agent.name;
  return oneLine(alone ? agent.name : `${project}/${agent.name}`);
}

/** The agent under a name that is not its conversation's title, which would reveal the subject. */
export function withPrivateName(agent: Agent): Agent {
  // A terminal's title may hold only the start of the conversation's, and then an ellipsis.
  const start = agent.name.replace(/(?:…|\.{3})$/, '');
  const isTitle = start === agent.name ? agent.title === start : agent.title?.startsWith(start);
  if (!isTitle || agent.label !== null) return agent;
  return { ...agent, name: projectName(agent) ?? agent.kind };
}

export function privateName(agent: Agent): string {
  return fullName(withPrivateName(agent));
}

/** `shop:2.1`, as tmux would take it for a target. */
export function locationOf(agent: Agent): string | null {
  return agent.tmux && `${agent.tmux.session}:${agent.tmux.window}.${agent.tmux.paneIndex}`;
}

/** The most useful thing to say about an agent: what it asks, why it failed, or what it does. */
export function detailOf(agent: Agent): string | null {
  if (agent.question?.text) return agent.question.text;
  return agent.state === 'done' ? agent.summary : (agent.reason ?? agent.summary);
}

/** `3 need you · 2 working` */
export function headline(board: Board): string {
  const open = board.agents.filter((agent) => agent.state !== 'closed');
  const count = (...states: Agent['state'][]): number =>
    open.filter((agent) => states.includes(agent.state)).length;
  const waiting = board.queue.length;
  const parts = [
    waiting > 0 && `${waiting} ${waiting === 1 ? 'needs' : 'need'} you`,
    count('working', 'retrying') > 0 && `${count('working', 'retrying')} working`,
    count('unknown') > 0 && `${count('unknown')} unknown`,
  ].filter((part) => part !== false);
  if (parts.length > 0) return parts.join(' · ');
  return open.length === 0 ? 'No agents' : `All quiet · ${plural(open.length, 'agent')}`;
}

/** `45s`, `18m`, `2h 05m`, `3d` */
export function shortDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m`;
  if (hours < 24) return `${hours}h ${String(minutes % 60).padStart(2, '0')}m`;
  return `${Math.floor(hours / 24)}d`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
