import { read } from '../../agents/classify';
import { bypassFlag, showsBypass, startedBypassed } from '../../agents/controls/launch';
import { workDone, type WorkDone } from '../../agents/work-done';
import type { AgentContext, Eta } from '../../model/actions';
import type { MergeRequest } from '../../model/merge-request';
import type { Settings } from '../../model/settings';
import { keyOf, type MergeRequests, type Place } from '../../repos/merge-requests';
import { Tools } from '../../repos/tools';
import type { Row } from './build-board';
import { MAX_PANES } from '../discovery/pane-limits';

/** What was made of an agent's screen, kept until that changes. */
interface Gleaned {
  screen: string;
  state: string;
  showsBypass: boolean;
  eta: Eta | null;
  /** The point from which its pace is measured. */
  from: { done: number; at: number } | null;
}

/** Leaves the first board to be drawn before any `gh` runs. */
const FIRST_ASK_MS = 2000;
const SHORTEST_PACE_MS = 3000;
const REMEMBERED_AGENTS = MAX_PANES;

/** What a row says about an agent beyond its state. It answers at once, from what it has. */
export class RowContext {
  private readonly gleaned = new Map<string, Gleaned>();
  private readonly asking = new Set<string>();
  private queue = Promise.resolve();

  constructor(
    private readonly settings: () => Settings,
    readonly requests: MergeRequests,
    /** A command that reads once uses only what is cached. */
    private readonly polls: boolean,
    private readonly now: () => number = Date.now,
  ) {}

  of(row: Row): AgentContext {
    const { kind, process } = row.sighting;
    const { showsBypass, eta } = this.glean(row);
    const { launch } = row.card;
    // The launch is read more exactly than the process table, but only with a conversation.
    const started =
      launch && 'bypass' in launch ? launch.bypass : process && startedBypassed(kind.id, process);
    const bypass = showsBypass || started === true;
    const bypassHint = !bypass && this.settings().actions.bypassHint ? bypassFlag(kind.id) : null;
    return { bypass, bypassHint, mergeRequest: this.mergeRequestOf(row), eta };
  }

  private glean({ sighting, track }: Row): Gleaned {
    const { id, kind, screen } = sighting;
    const before = this.gleaned.get(id);
    if (before?.screen === screen.text && before.state === track.state) return before;
    const { page } = read(kind, screen);
    const work = track.state === 'working' ? workDone(page) : null;
    const gleaned = {
      screen: screen.text,
      state: track.state,
      showsBypass: showsBypass(kind.id, page) ?? before?.showsBypass ?? false,
      ...estimate(work, before, track.since, this.now()),
    };
    // The one that changed longest ago is first, and has most likely gone.
    this.gleaned.delete(id);
    this.gleaned.set(id, gleaned);
    const [oldest = ''] = this.gleaned.keys();
    if (this.gleaned.size > REMEMBERED_AGENTS) this.gleaned.delete(oldest);
    return gleaned;
  }

  private mergeRequestOf({ sighting, card: { branch } }: Row): MergeRequest | null {
    const { tmux, project: folder } = sighting;
    const { mergeRequests, wslTools } = this.settings().actions;
    if (!mergeRequests || folder === null || branch === null) return null;
    const place = { tools: Tools.for(tmux.host, folder, wslTools), folder, branch };
    if (this.polls && this.requests.isDue(place)) this.askSoon(place);
    return this.requests.known(place);
  }

  /** One at a time, and never within a sweep. */
  private askSoon(place: Place): void {
    const key = keyOf(place);
    if (this.asking.has(key)) return;
    this.asking.add(key);
    const ask = async (): Promise<void> => {
      await this.requests.refresh(place);
      this.asking.delete(key);
    };
    setTimeout(() => {
      this.queue = this.queue.then(ask);
    }, FIRST_ASK_MS).unref();
  }
}

/** The time moves only when the work does, so that the board does not change with the clock. */
export function estimate(
  work: WorkDone | null,
  before: Pick<Gleaned, 'eta' | 'from'> | undefined,
  workingSince: number,
  now: number,
): Pick<Gleaned, 'eta' | 'from'> {
  if (work === null) return { eta: null, from: null };
  const { eta: last = null, from = null } = before ?? {};
  const goesOn = last?.basis === work.basis && last.total === work.total && last.done <= work.done;
  if (goesOn && last.done === work.done) return { eta: last, from };
  // At first sight, a list of tasks has taken about as long as the turn. A build may be newer.
  const first =
    work.basis === 'todos' ? { done: 0, at: workingSince } : { done: work.done, at: now };
  const start = goesOn && from !== null ? from : first;
  const [steps, elapsed] = [work.done - start.done, now - start.at];
  const hasPace = steps > 0 && elapsed >= SHORTEST_PACE_MS;
  const at = hasPace ? new Date(now + ((work.total - work.done) * elapsed) / steps) : null;
  return { eta: { ...work, at: at?.toISOString() ?? null }, from: start };
}
