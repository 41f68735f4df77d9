import { LOCAL } from '../hosts/local';
import type { AgentContext } from '../model/actions';
import { BOARD_VERSION, type Agent, type Board, type Problem, type Question } from '../model/board';
import type { PauseFact } from '../model/facts';
import { compareStates, isNeedy, worstOf } from '../model/states';
import { lastSegment } from '../model/wording';
import { isSnoozed } from './episode';
import { shortHash } from './hash';
import type { Sighting } from './scanner';
import type { Track } from './track';

export interface Row {
  sighting: Sighting;
  track: Track;
  /** When its process was found to be gone. */
  goneAt: number | null;
  /** A person had it in view at the last sweep. */
  looking: boolean;
}

export interface BoardInput {
  rows: Row[];
  /** Its server or its host does not answer, so nothing is known of it. */
  isLost(row: Row): boolean;
  contextOf(row: Row): AgentContext;
  problems: Problem[];
  pause: PauseFact | null;
  now: number;
}

// With automatic renaming off, a window keeps the name of the shell that it began with.
const SHELL_NAME = /^(ba|z|fi|da|k|c|tc)?sh$|^nu$/;
const collator = new Intl.Collator('en', { numeric: true });

export function buildBoard(input: BoardInput): Board {
  const agents = input.rows.map((row) => toAgent(row, input)).sort(byPlace);
  const counted = agents.filter(counts);
  const { pause } = input;
  return {
    version: BOARD_VERSION,
    worst: worstOf(counted.map((agent) => agent.state)),
    queue: counted
      .filter((agent) => isNeedy(agent.state))
      .sort(byUrgency)
      .map((agent) => agent.id),
    agents,
    problems: input.problems,
    pause: pause && { until: pause.until === null ? null : iso(pause.until) },
  };
}

function counts(agent: Agent): boolean {
  const known = agent.seen && (agent.state === 'error' || agent.state === 'stuck');
  return agent.state !== 'closed' && !agent.muted && agent.snoozedUntil === null && !known;
}

function byUrgency(a: Agent, b: Agent): number {
  return (
    compareStates(a.state, b.state) ||
    Number(a.state === 'done' && b.question !== null) -
      Number(b.state === 'done' && a.question !== null) ||
    Date.parse(a.since) - Date.parse(b.since)
  );
}

function byPlace(a: Agent, b: Agent): number {
  const key = ({ host, project, tmux, id }: Agent): string[] => [
    host === LOCAL ? '' : host,
    lastSegment(project ?? ''),
    project ?? '',
    `${tmux?.session} ${tmux?.window} ${tmux?.paneIndex}`,
    id,
  ];
  const other = key(b);
  return key(a).reduce((order, part, at) => order || collator.compare(part, other[at] ?? ''), 0);
}

function toAgent(row: Row, input: BoardInput): Agent {
  const { sighting, track, goneAt } = row;
  const { pane, tmux } = sighting;
  const { verdict } = track;
  const lost = input.isLost(row);
  const episode = !lost && track.episode?.state === track.state ? track.episode : null;
  const state = lost ? 'unknown' : track.state === 'done' && episode?.seen ? 'idle' : track.state;
  const [place] = pane.places;
  return {
    id: sighting.id,
    kind: sighting.kind.id,
    state,
    since: iso(track.since),
    name: nameOf(sighting, track),
    host: tmux.host.name,
    muted: track.muted,
    seen: episode?.seen ?? false,
    snoozedUntil: isSnoozed(episode, input.now) ? iso(episode?.snoozedUntil ?? 0) : null,
    reason: lost
      ? `${tmux.host.isLocal ? 'tmux' : tmux.host.name} does not answer`
      : reasonOf(sighting, track),
    summary: verdict.summary,
    activity: state === 'working' || state === 'stuck' ? verdict.activity : null,
    background: goneAt === null && verdict.background,
    resetsAt: episode?.resetsAt ? iso(episode.resetsAt) : null,
    cwd: pane.cwd || null,
    project: sighting.project,
    pid: goneAt === null ? (sighting.process?.pid ?? null) : null,
    conversation: null,
    lastPromptAt: null,
    parent: null,
    tmux: {
      socket: tmux.socket,
      session: place.sessionName,
      window: place.windowIndex,
      pane: pane.id,
      paneIndex: pane.index,
    },
    question: state === 'blocked' || state === 'done' ? questionOf(track) : null,
    ...input.contextOf(row),
  };
}

function nameOf({ pane, kind }: Sighting, { verdict }: Track): string {
  const { windowName } = pane;
  const chosen =
    windowName && !SHELL_NAME.test(windowName) && ![kind.id, pane.command].includes(windowName);
  return chosen ? windowName : (verdict.title ?? (lastSegment(pane.cwd) || kind.id));
}

function reasonOf({ screen }: Sighting, { state, verdict }: Track): string | null {
  if (state === 'stuck') return 'Nothing but the spinner is moving';
  if (state !== 'unknown') return verdict.reason;
  if (screen.text.trim() === '') return 'Its screen is blank';
  return verdict.state === 'hidden' ? 'An overlay hides its state' : 'No rule matches its screen';
}

function questionOf({ agent, state, verdict, episode }: Track): Question | null {
  if (state === 'done') {
    const text = verdict.asks;
    return text === null
      ? null
      : { id: shortHash(agent, text.replace(/\s/g, '')), text, options: [] };
  }
  return (
    verdict.question && {
      id: shortHash(agent, episode?.firstSubject ?? null),
      text: verdict.question.text,
      options: verdict.question.options.map((label) => ({ label })),
    }
  );
}

function iso(time: number): string {
  return new Date(time).toISOString();
}
