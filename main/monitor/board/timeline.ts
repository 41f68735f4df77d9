// Turns boards into periods, and periods into a day's lanes. Pure.
import type { Agent, Board } from '../../model/board';
import type { State } from '../../model/states';
import { TIMELINE_VERSION, type Lane, type PeriodState, type Timeline } from '../../model/timeline';
import type { Period } from '../../store/history';

const PERIOD_OF: Partial<Record<State, PeriodState>> = {
  blocked: 'blocked',
  working: 'working',
  retrying: 'working',
  stuck: 'working',
};

function periodOf(agent: Agent, to: number): Period[] {
  const { id, conversation, kind, name, host, project, child, parent } = agent;
  const [state, from] = [PERIOD_OF[agent.state], Date.parse(agent.since)];
  const who = { id, conversation, kind, name, host, project, child, parent };
  return state && to > from ? [{ ...who, state, from, to }] : [];
}

export function openPeriods(board: Board, now: number): Period[] {
  return board.agents.flatMap((agent) => periodOf(agent, now));
}

export function endedPeriods(before: Board, after: Board, now: number): Period[] {
  const current = new Map(after.agents.map((agent) => [agent.id, agent]));
  return before.agents.flatMap((agent) => {
    const next = current.get(agent.id);
    if (next?.state === agent.state && next.since === agent.since) return [];
    // A change is dated from when it first showed, which is before the debounce ended.
    return periodOf(agent, next && next.since > agent.since ? Date.parse(next.since) : now);
  });
}

/** The local midnights around a day. */
export function dayOf(now: number, daysAgo: number): [number, number] {
  const today = new Date(now);
  const midnight = (shift: number): number =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() + shift).getTime();
  return [midnight(-daysAgo), midnight(1 - daysAgo)];
}

export function buildTimeline(
  periods: Period[],
  [from, to]: [number, number],
  { now, notBefore, recording }: { now: number; notBefore: number; recording: boolean },
): Timeline {
  const inDay = periods
    .map((one) => ({ ...one, from: Math.max(one.from, from, notBefore), to: Math.min(one.to, to) }))
    .filter((one) => one.to > one.from)
    .sort((a, b) => a.from - b.from);
  // By agent and by conversation, so that a resumed one keeps its lane.
  const tracks = new Map<string, Period[]>();
  for (const period of inDay) {
    const track = tracks.get(period.id) ?? tracks.get(period.conversation ?? period.id) ?? [];
    track.push(period);
    tracks.set(period.id, track).set(period.conversation ?? period.id, track);
  }
  const all = [...new Set(tracks.values())];
  const headOf = (track: Period[]): number =>
    all.indexOf(tracks.get(track.find(({ parent }) => parent)?.parent ?? '') ?? track);
  const lanes = all
    .map((track) => ({ track, head: headOf(track) }))
    .sort(
      (a, b) =>
        a.head - b.head || Number(all[b.head] === b.track) - Number(all[a.head] === a.track),
    )
    .flatMap(({ track }) => laneOf(track));
  return {
    version: TIMELINE_VERSION,
    ...{ from: iso(from), to: iso(to), now: iso(now), recording, lanes },
    workingMs: lanes.reduce((sum, lane) => sum + lane.workingMs, 0),
    waitingMs: lanes.reduce((sum, lane) => sum + lane.blockedMs, 0),
  };
}

function laneOf(track: Period[]): Lane[] {
  const joined: Period[] = [];
  for (const period of track) {
    const last = joined.at(-1);
    if (last?.state === period.state && period.from <= last.to)
      last.to = Math.max(last.to, period.to);
    else if (period.to > (last?.to ?? 0))
      joined.push({ ...period, from: Math.max(period.from, last?.to ?? 0) });
  }
  const total = (state: PeriodState): number =>
    joined.reduce((sum, one) => sum + (one.state === state ? one.to - one.from : 0), 0);
  return track.slice(-1).map(({ id, kind, name, host, project, child }) => ({
    ...{ id, kind, name, host, project, child },
    spells: joined.map(({ state, from, to }) => ({ state, from: iso(from), to: iso(to) })),
    workingMs: total('working'),
    blockedMs: total('blocked'),
  }));
}

function iso(time: number): string {
  return new Date(time).toISOString();
}
