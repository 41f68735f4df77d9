import { dependsOnTime, identify, isRelay, type Context } from '../../agents';
import { takesKeysItself } from '../../agents/process/identify';
import { projectOf } from '../../hosts/project';
import type { ProcessNode } from '../../model/process';
import { hasEnded } from '../../platform/is-running';
import { capture, captureQuery, type Capture } from '../../tmux/capture';
import { ServerClock } from '../../tmux/server-clock';
import { isUnreaped, listingQuery, reap, type Listing, type Pane } from '../../tmux/listing';
import { TmuxError, type TmuxServer } from '../../tmux/server';
import type { KindSet } from '../../agents/kind-set';
import { isOversize, MAX_PANES } from './pane-limits';
import { ProcessScans } from './process-scans';
import { canWaitForScan, hadOutputLately, isSamePlace, isSilent, isStale } from './stale-panes';
import type { AgentList } from '../state/agent-list';
import type { PaneAgent } from './found-agent';
import { readScreen, type PaneMemory } from '../evidence/screen-source';

/** Finds the agents of one tmux server, and reads only the panes that may have changed. */
export class PaneScanner {
  listing: Listing | null = null;
  private readonly clock = new ServerClock();
  private watched = new Map<string, PaneMemory>();

  constructor(
    private readonly tmux: TmuxServer,
    readonly kinds: KindSet,
    private readonly now: () => number,
    private readonly lastKnown: (agent: string) => Context['previous'],
    private readonly scans = new ProcessScans(),
    private readonly earlierWithTitle: AgentList['earlierWithTitle'] = () => null,
  ) {}

  /** Lists every pane, and gives every agent. Nobody waits for the result of a routine sweep. */
  async sweep(wanted: ReadonlySet<string>, isRoutine = false): Promise<PaneAgent[]> {
    const now = this.now();
    const { isLocal, inspector } = this.tmux.host;
    const savesScans = isRoutine && isLocal && !inspector.isCheap;
    // Each call to tmux has a high fixed cost, so panes that are sure to be read are captured with the listing.
    const expected = [...this.watched.values()].filter(
      (entry) =>
        isReadable(entry) &&
        (wanted.has(entry.pane.id) ||
          changesUnnoticed(entry) ||
          (savesScans && hadOutputLately(entry, now))),
    );
    const [listing, early] = await this.tmux.ask(
      listingQuery(this.clock),
      captureQuery(idsOf(expected)),
    );
    if (listing.panes.length > MAX_PANES) throw tooManyPanes(listing, this.tmux);
    const before = listing.server === this.listing?.server ? this.watched : undefined;
    const hasLostAgent = ({ id }: Pane): boolean => {
      const pid = pidOf(before?.get(id));
      // Under a wrapper, an agent can end with no output and no change of the pane's command.
      return isLocal && pid !== undefined && hasEnded(pid);
    };
    const changed = listing.panes.filter(
      (pane) => hasLostAgent(pane) || isStale(before?.get(pane.id), pane, early.get(pane.id), now),
    );
    const canWait = (pane: Pane): boolean =>
      !hasLostAgent(pane) && canWaitForScan(before?.get(pane.id), pane, now);
    const [stale, onlyToRead] =
      savesScans && changed.every(canWait) ? [[], changed] : [changed, []];
    if (stale.some(isUnreaped)) await reap(this.tmux);
    const unread = stale.flatMap(({ id, size }) => {
      const old = before?.get(id);
      return old && isReadable(old) && !isOversize(size) && !early.has(id) ? id : [];
    });
    // Calls that are made together cost an SSH host one round trip.
    const [processes, known] = await Promise.all([
      stale.length > 0 ? this.scans.fresh(this.tmux.host.processes) : null,
      capture(this.tmux, this.tmux.host.isLocal ? [] : unread),
    ]);
    for (const [id, screen] of known) early.set(id, screen);

    const watched = new Map<string, PaneMemory>();
    for (const pane of listing.panes) {
      const old = before?.get(pane.id);
      if (old) watched.set(pane.id, { ...old, pane });
    }
    const missing = onlyToRead.flatMap(({ id }) => (early.has(id) ? [] : (watched.get(id) ?? [])));
    const inspected: PaneMemory[] = [];
    for (const pane of stale) {
      const old = before?.get(pane.id);
      const root = pane.exit ? null : (processes?.tree(pane.pid) ?? null);
      const entry = this.inspect(pane, root, old, now);
      inspected.push(entry);
      watched.set(pane.id, entry);
      // A screen that was captured before the process scan may be that of the pane's previous agent.
      if (pidOf(entry) !== pidOf(old) || !isReadable(entry)) early.delete(pane.id);
      const isAsBefore = old?.agent?.process && pidOf(entry) === pidOf(old) && isSilent(old, pane);
      if (!early.has(pane.id) && !isAsBefore) missing.push(entry);
    }
    // This throws if the server has gone since the listing, and so did not see its agent exit.
    if (inspected.some((one) => !one.occupant && before?.get(one.pane.id)?.agent)) {
      await this.tmux.attempt([['has-session']]);
    }
    await this.findProjects(inspected);
    const screens = new Map([...early, ...(await this.screensOf(missing))]);
    await this.read(watched, screens, listing.server);
    this.listing = listing;
    this.watched = watched;
    return [...watched.values()].flatMap(({ agent, pane }) => (agent ? { ...agent, pane } : []));
  }

  /** Has the next sweep look at the processes of a pane, which is given by its own process. */
  inspectNext(panePid: number): void {
    for (const entry of this.watched.values())
      if (entry.pane.pid === panePid) entry.inspectedAt = 0;
  }

  /** Reads a few known panes again, with no listing. */
  async readPanes(wanted: ReadonlySet<string>): Promise<PaneAgent[]> {
    const screens = await this.screensOf([...wanted].flatMap((id) => this.watched.get(id) ?? []));
    return this.read(this.watched, screens, this.listing?.server ?? '');
  }

  private inspect(
    pane: Pane,
    root: ProcessNode | null,
    old: PaneMemory | undefined,
    now: number,
  ): PaneMemory {
    const occupant = root && this.occupantOf(pane, root);
    return {
      pane,
      inspectedAt: now,
      placeChangedAt: old && isSamePlace(old.pane, pane) ? old.placeChangedAt : now,
      occupant,
      root,
      project: old?.pane.cwd === pane.cwd ? old.project : null,
      changedAt: old?.changedAt ?? pane.windowActivity * 1000,
      matchedAt: old?.matchedAt ?? now,
      progressAt: old?.progressAt ?? now,
      resizedAt: old?.resizedAt ?? -Infinity,
      titled: old?.titled ?? null,
      agent: occupant && (old?.agent ?? null),
    };
  }

  private async findProjects(entries: PaneMemory[]): Promise<void> {
    const lacking = entries.filter((one) => one.occupant && one.pane.cwd && one.project === null);
    const folders = [...new Set(lacking.map(({ pane }) => pane.cwd))];
    const projects = await Promise.all(folders.map((cwd) => projectOf(cwd, this.tmux.host)));
    for (const entry of lacking) entry.project = projects[folders.indexOf(entry.pane.cwd)] ?? null;
  }

  private occupantOf(pane: Pane, root: ProcessNode): PaneMemory['occupant'] {
    const found = identify(root, this.kinds.kinds);
    const pinned = this.kinds.find(pane.pinnedKind);
    // An agent inside Neovim or zellij is read from there, and must not be sent the pane's keys.
    const isIndirect = !found && !pinned?.isShell && pinned && takesKeysItself(root);
    if (pinned && !isIndirect) return { kind: pinned, process: found?.process ?? null };
    return found ?? (isRelay(root) && 'relay');
  }

  /** A pane that is too large to read counts as blank. */
  private async screensOf(entries: PaneMemory[]): Promise<Map<string, Capture>> {
    const screens = await capture(this.tmux, idsOf(entries.filter(isReadable)));
    for (const { pane, occupant } of entries) {
      const { id, size, pid } = pane;
      if (occupant && isOversize(size)) screens.set(id, { text: '', title: '', size, pid });
    }
    return screens;
  }

  private async read(
    watched: Map<string, PaneMemory>,
    screens: Map<string, Capture>,
    server: string,
  ): Promise<PaneAgent[]> {
    const { tmux, kinds, lastKnown, earlierWithTitle } = this;
    const context = { tmux, server, kinds, lastKnown, earlierWithTitle, now: this.now() };
    const agents = [...screens].map(async ([id, screen]) => {
      const entry = watched.get(id);
      if (entry?.pane.pid !== screen.pid) return null;
      return (entry.agent = await readScreen(entry, screen, context));
    });
    return (await Promise.all(agents)).filter((agent) => agent !== null);
  }
}

function idsOf(entries: PaneMemory[]): string[] {
  return entries.map(({ pane }) => pane.id);
}

function pidOf(entry: PaneMemory | undefined): number | undefined {
  return entry?.occupant === 'relay' ? undefined : entry?.occupant?.process?.pid;
}

function isReadable({ occupant, pane }: PaneMemory): boolean {
  return occupant !== null && !isOversize(pane.size);
}

/** Its screen or its state can change without the pane being reported as written to. */
function changesUnnoticed({ agent }: PaneMemory): boolean {
  if (agent === null) return false;
  return agent.reading.verdict.state === 'working' || dependsOnTime(agent.kind);
}

function tooManyPanes({ panes }: Listing, { socket }: TmuxServer): TmuxError {
  return new TmuxError(
    'tmux-failed',
    `The tmux server at ${socket} has ${panes.length} panes. Panelight reads up to ${MAX_PANES}.`,
  );
}
