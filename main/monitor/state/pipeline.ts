import type { Report } from '../../model/evidence';
import type { Settings } from '../../model/settings';
import type { Verdict } from '../../model/verdict';
import { paneCard, strayCard } from './card';
import type { WatchedServer } from '../discovery/watched-server';
import type { HeadlessAgent } from '../discovery/headless-finder';
import type { KindSet } from '../../agents/kind-set';
import { AgentList } from './agent-list';
import type { PaneAgent } from '../evidence/screen-source';
import { advance, begin, shownBy, type Reading, type Track } from './track';
import { Witnesses } from '../witnesses';

export interface TrackerOptions {
  settings: () => Settings;
  now: () => number;
  /** It sweeps once, so it waits for the sources, and not to see whether a screen is passing. */
  once: boolean;
  reports: () => Report[];
}

/** Takes each agent that was found through evidence, decision and track, into the roster. */
export class Tracker {
  readonly roster = new AgentList();
  readonly witnesses: Witnesses;

  constructor(
    private readonly options: TrackerOptions,
    readonly kinds: () => KindSet,
  ) {
    this.witnesses = new Witnesses(options.once, (id) => this.roster.cardOf(id));
  }

  async takePanes(feed: WatchedServer, sightings: PaneAgent[]): Promise<void> {
    if (sightings.length === 0) return;

    await this.witnesses.hear(
      sightings.map((sighting) => {
        const { id, kind, process, project, pane, screen, reading } = sighting;
        const where = { host: feed.tmux.host, cwd: pane.cwd || null, title: reading.verdict.title };
        const unplaced = !this.witnesses.of(id) && !this.roster.cardOf(id)?.conversation;
        const leftover = unplaced && this.roster.hadTitle(sighting);
        return { id, kind: kind.id, process, project, picture: screen.text, leftover, ...where };
      }),
    );
    const reports = this.options.reports();
    const server = feed.scanner.listing?.server ?? '';
    for (const sighting of sightings) {
      const { id, reading } = sighting;
      const { follower, heard } = this.witnesses.of(id) ?? {};
      const track = this.track(id, {
        ...reading,
        verdict: this.weigh(id, reading.verdict, reports),
        promptedAt: follower?.finding.native?.lastPromptAt,
        askedAt: follower?.finding.status?.askedAt,
        answered: this.roster.answeredFor(id),
      });
      const card = paneCard(
        sighting,
        server,
        heard?.title ?? null,
        follower,
        this.roster.cardOf(id),
      );
      this.roster.put(id, { sighting, track, card });
    }
  }

  async takeHeadless(strays: HeadlessAgent[]): Promise<void> {
    if (strays.length === 0) return;
    await this.witnesses.hear(
      strays.map((stray) => ({ ...stray, kind: stray.kind.id, title: null, picture: null })),
    );
    const reports = this.options.reports();
    for (const stray of strays.filter(({ id }) => !this.roster.inPanes.has(id))) {
      const { id } = stray;
      const follower = this.witnesses.of(id)?.follower;
      const summary = follower?.finding.native?.summary ?? null;
      // Nobody could be seen to look at it, so the end of its turn is never left unseen.
      const verdict = { ...this.weigh(id, stray.verdict, reports), summary, interrupted: true };
      const reading = { verdict, size: '', progress: null, resetsAt: null };
      const track = this.track(id, { ...reading, lastOutputAt: this.options.now() });
      this.roster.put(id, {
        stray,
        track,
        card: strayCard(stray, follower, this.roster.cardOf(id)),
      });
    }
  }

  close(id: string): void {
    const wanted = this.kinds().find(this.roster.cardOf(id)?.kind ?? '');
    if (!wanted) return this.remove(id);
    this.roster.close(id, this.options.now());
    this.witnesses.drop(id);
  }

  remove(id: string): void {
    this.roster.remove(id);
    this.witnesses.drop(id);
  }

  lastShown(id: string): Verdict['state'] {
    const state = shownBy(this.roster.factsOf(id)?.state ?? 'unknown');
    return state === 'closed' ? 'unknown' : state;
  }

  private weigh(id: string, screen: Verdict, reports: Report[]): Verdict {
    return this.witnesses.weigh(id, screen, this.lastShown(id), reports, this.options.now());
  }

  private track(id: string, reading: Reading): Track {
    const { now, settings } = this.options;
    const before = this.roster.find(id)?.track;
    if (before) return advance(before, reading, now(), settings().stuckAfterMinutes * 60_000);
    // One that was only suspended comes back as it was.
    const { muted = false, requests = 0 } = this.roster.factsOf(id) ?? {};
    const track = begin(id, reading, this.roster.remembered.get(id)?.facts, now(), requests);
    return { ...track, muted };
  }
}
