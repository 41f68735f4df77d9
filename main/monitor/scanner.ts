import {
  dependsOnTime,
  hasLeftScreen,
  identify,
  identifyByScreen,
  isRelay,
  progressOf,
  type Context,
  type Kind,
} from '../agents';
import { projectOf } from '../hosts/project';
import type { ProcessNode } from '../model/process';
import type { Verdict } from '../model/verdict';
import { capture, type Capture } from '../tmux/capture';
import { isUnreaped, list, reap, type Listing, type Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { shortHash } from './hash';
import type { KindSet } from './kind-set';
import { ProcessScans } from './process-scans';
import { resetTime } from './reset-time';
import type { Reading } from './track';

/** An agent as it was just found in a pane. */
export interface Sighting {
  id: string;
  kind: Kind;
  tmux: TmuxServer;
  pane: Pane;
  /** Null for an agent known only by its screen or by a pin. */
  process: ProcessNode | null;
  project: string | null;
  screen: Capture;
  context: Context;
  reading: Reading;
}

interface Watched {
  pane: Pane;
  inspectedAt: number;
  /** What the process tree or a pin says. `relay` leaves the kind to the screen. */
  occupant: { kind: Kind; process: ProcessNode | null } | 'relay' | null;
  root: ProcessNode | null;
  project: string | null;
  changedAt: number;
  matchedAt: number;
  sighting: Sighting | null;
}

// In case a change made no output.
const INSPECT_ANYWAY_MS = 60_000;
// An agent behind a relay is gone once its screen has been gone for this long.
const RELAY_GRACE_MS = 2000;

/** Finds the agents of one tmux server, and reads only the panes that may have changed. */
export class Scanner {
  listing: Listing | null = null;
  private watched = new Map<string, Watched>();

  constructor(
    private readonly tmux: TmuxServer,
    readonly kinds: KindSet,
    private readonly now: () => number,
    private readonly lastKnown: (agent: string) => Context['previous'],
    private readonly scans = new ProcessScans(),
  ) {}

  /** Lists every pane, and gives every agent. */
  async sweep(wanted: ReadonlySet<string>): Promise<Sighting[]> {
    const now = this.now();
    const listing = await list(this.tmux);
    const before = listing.server === this.listing?.server ? this.watched : undefined;
    const stale = listing.panes.filter((pane) => isStale(before?.get(pane.id), pane, now));
    if (stale.some(isUnreaped)) await reap(this.tmux);
    const processes = stale.length > 0 ? await this.scans.fresh(this.tmux.host.processes) : null;

    const watched = new Map<string, Watched>();
    for (const pane of listing.panes) {
      const old = before?.get(pane.id);
      if (old) watched.set(pane.id, { ...old, pane });
    }
    for (const pane of stale) {
      const root = pane.exit ? null : (processes?.tree(pane.pid) ?? null);
      watched.set(pane.id, await this.inspect(pane, root, before?.get(pane.id), now));
    }
    const ids = new Set([...stale.map((pane) => pane.id), ...wanted]);
    await this.read(watched, listing.server, ids);
    this.listing = listing;
    this.watched = watched;
    return [...watched.values()].flatMap(({ sighting, pane }) =>
      sighting ? { ...sighting, pane } : [],
    );
  }

  /** Reads a few known panes again, with no listing. */
  glance(wanted: ReadonlySet<string>): Promise<Sighting[]> {
    return this.read(this.watched, this.listing?.server ?? '', wanted);
  }

  private async inspect(
    pane: Pane,
    root: ProcessNode | null,
    old: Watched | undefined,
    now: number,
  ): Promise<Watched> {
    const occupant = root && this.occupantOf(pane, root);
    const knownProject = old?.pane.cwd === pane.cwd ? old.project : null;
    const needsProject = occupant !== null && pane.cwd !== '';
    return {
      pane,
      inspectedAt: now,
      occupant,
      root,
      project: knownProject ?? (needsProject ? await projectOf(pane.cwd, this.tmux.host) : null),
      changedAt: old?.changedAt ?? pane.windowActivity * 1000,
      matchedAt: old?.matchedAt ?? now,
      sighting: occupant && (old?.sighting ?? null),
    };
  }

  private occupantOf(pane: Pane, root: ProcessNode): Watched['occupant'] {
    const found = identify(root, this.kinds.kinds);
    const pinned = this.kinds.find(pane.pinnedKind);
    if (pinned) return { kind: pinned, process: found?.process ?? null };
    return found ?? (isRelay(root) && 'relay');
  }

  private async read(
    watched: Map<string, Watched>,
    server: string,
    ids: ReadonlySet<string>,
  ): Promise<Sighting[]> {
    const occupied = [...ids].filter((id) => watched.get(id)?.occupant);
    const sightings: Sighting[] = [];
    for (const [id, screen] of await capture(this.tmux, occupied)) {
      const entry = watched.get(id);
      if (entry?.pane.pid !== screen.pid) continue;
      entry.sighting = await this.sight(entry, server, screen);
      if (entry.sighting) sightings.push(entry.sighting);
    }
    return sightings;
  }

  private async sight(entry: Watched, server: string, screen: Capture): Promise<Sighting | null> {
    const now = this.now();
    const { occupant, pane, sighting: last } = entry;
    const unchanged = last?.screen.text === screen.text && last.screen.title === screen.title;
    if (last && !unchanged) entry.changedAt = now;
    const kind = occupant === 'relay' ? this.kindBehindRelay(entry, screen) : occupant?.kind;
    if (!kind) return null;

    const process = occupant === 'relay' ? null : (occupant?.process ?? null);
    const { name } = this.tmux.host;
    const id = process
      ? shortHash(name, process.pid, process.started)
      : shortHash(name, server, pane.id);
    const context = {
      previous: this.lastKnown(id),
      changedAgoMs: now - entry.changedAt,
      process: process ?? entry.root ?? undefined,
    };
    const reuse = unchanged && last.kind.id === kind.id && !dependsOnTime(kind);
    const verdict = reuse ? last.reading.verdict : this.kinds.classify(kind, screen, context);
    if (verdict.state !== 'unknown') entry.matchedAt = now;
    else if (occupant === 'relay' && now - entry.matchedAt > RELAY_GRACE_MS) return null;

    const facts = reuse ? last.reading : await derive(kind, screen, verdict, entry.changedAt);
    return {
      id,
      kind,
      tmux: this.tmux,
      pane,
      process,
      project: entry.project,
      screen,
      context,
      reading: { ...facts, verdict, size: screen.size, lastOutputAt: pane.windowActivity * 1000 },
    };
  }

  private kindBehindRelay({ sighting }: Watched, screen: Capture): Kind | null {
    const last = sighting?.process === null ? sighting.kind : null;
    const stays = last !== null && !hasLeftScreen(last, screen);
    return identifyByScreen(screen, this.kinds.kinds) ?? (stays ? last : null);
  }
}

async function derive(
  kind: Kind,
  screen: Capture,
  verdict: Verdict,
  drawnAt: number,
): Promise<Pick<Reading, 'progress' | 'resetsAt'>> {
  return {
    progress: verdict.state === 'working' ? shortHash(progressOf(kind, screen)) : null,
    resetsAt: verdict.limit?.resets ? await resetTime(verdict.limit.resets, drawnAt) : null,
  };
}

function isStale(old: Watched | undefined, pane: Pane, now: number): boolean {
  if (old === undefined) return true;
  const facts = (of: Pane): string =>
    [of.pid, of.command, of.cwd, of.pinnedKind, of.size, of.windowActivity, !of.exit].join('\0');
  return (
    facts(old.pane) !== facts(pane) ||
    // Activity has whole seconds, so output later in the second of the last look does not move it.
    pane.windowActivity >= Math.floor(old.inspectedAt / 1000) ||
    Math.abs(now - old.inspectedAt) > INSPECT_ANYWAY_MS ||
    (old.sighting !== null && dependsOnTime(old.sighting.kind))
  );
}
