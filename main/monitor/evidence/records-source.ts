import type { Host } from '../../hosts/host';
import type { Card } from '../../model/card';
import type { ProcessNode } from '../../model/process';
import type { StoredLaunch } from '../../model/relaunch';
import { messageOf } from '../../model/wording';
import { followCheckout, type Checkout } from '../../repos/checkout';
import { sourceOf } from '../../agents/records';
import { startTimeOf, variablesOf } from '../../hosts/process-info';
import { NOTHING_FOUND, type Clues, type Finding } from '../../agents/records/source';

/** An agent as the monitor sees it, for looking up what its own records say. */
export interface Subject extends Omit<Clues, 'process' | 'hasTwin'> {
  process: ProcessNode | null;
  project: string | null;
  /** Differs after any change on its screen. Null for an agent that has none. */
  picture: string | null;
}

const AFTER_CHANGE_MS = 3000;
const LOOK_ANYWAY_MS = 60_000;
/** While it has no status of its own, there is none to be late with. */
const UNBOUND_EVERY_MS = 900;
const REMOTE_EVERY_MS = 1500;
const CHECKOUT_EVERY_MS = 2000;
const LAUNCH_ATTEMPTS = 3;
/** A status from before a look that has taken this long says nothing of the present. */
const STALE_MS = 3000;

/** Keeps what one agent's own records and its checkout say, read beside the sweeps. */
export class Follower {
  env: Record<string, string> = {};
  launch: StoredLaunch | null = null;
  startedAt: number | null = null;
  /** Undefined until it has been read. */
  checkout: Checkout | null | undefined;
  /** Why the last look failed. */
  fault: string | null = null;
  private found: Finding | null = null;
  private source: ((clues: Clues) => Promise<Finding>) | null = null;
  private git: { root: string; read: () => Promise<Checkout | null>; at: number } | null = null;
  private launchAttempts = 0;
  private looking = false;
  private lookedAt = -Infinity;
  private changedAt = -Infinity;
  private picture: string | null = null;

  constructor(
    private readonly host: Host,
    private readonly kind: string,
    private readonly known: Card | undefined,
    /** It is for a command that reads once, and stores nothing. */
    private readonly once = false,
  ) {}

  get finding(): Finding {
    const found = this.found ?? NOTHING_FOUND;
    const isStale = this.looking && performance.now() - this.lookedAt > STALE_MS;
    return isStale ? { ...found, status: null } : found;
  }

  get isLooking(): boolean {
    return this.looking;
  }

  get isFresh(): boolean {
    return this.found === null;
  }

  /** Starts a look if there may be news, and none is under way. It never fails. */
  refresh(subject: Subject, hasTwin: () => boolean): Promise<void> | null {
    const now = performance.now();
    if (subject.picture !== this.picture) this.changedAt = now;
    this.picture = subject.picture;
    const resting = this.found?.status?.state ?? 'idle';
    const active =
      subject.picture === null ||
      now - this.changedAt < AFTER_CHANGE_MS ||
      (resting !== 'idle' && resting !== 'error');
    const here = this.found?.status?.sure ? 0 : UNBOUND_EVERY_MS;
    const every = !active ? LOOK_ANYWAY_MS : this.host.isLocal ? here : REMOTE_EVERY_MS;
    if (this.looking || now - this.lookedAt < every) return null;
    this.looking = true;
    this.lookedAt = now;
    return this.look(subject, hasTwin()).finally(() => (this.looking = false));
  }

  private async look(subject: Subject, hasTwin: boolean): Promise<void> {
    try {
      await this.readCheckout(subject.project);
      const found = await this.readSource(subject, hasTwin);
      if (found.native) await this.readLaunch(subject);
      this.found = found;
      this.fault = null;
    } catch (error) {
      this.found = NOTHING_FOUND;
      this.fault = messageOf(error);
    }
  }

  /** Once for each agent, and before its conversation shows, as it may be resumed from then on. */
  private async readLaunch({ process, picture }: Subject): Promise<void> {
    if (this.once || this.launch || this.known?.launch || process === null) return;
    if (this.launchAttempts++ >= LAUNCH_ATTEMPTS) return;
    const { storedLaunchOf } = await import('../../agents/launch/stored');
    const reading = storedLaunchOf(this.host, this.kind, process, picture !== null);
    this.launch = await reading.catch(() => null);
  }

  private async readCheckout(root: string | null): Promise<void> {
    if (root === null) return;
    if (this.git?.root !== root) {
      this.git = { root, read: followCheckout(this.host.files, root), at: -Infinity };
    }
    if (performance.now() - this.git.at < CHECKOUT_EVERY_MS) return;
    this.git.at = performance.now();
    this.checkout = await this.git.read().catch(() => this.checkout);
  }

  private async readSource({ process, cwd, title }: Subject, hasTwin: boolean): Promise<Finding> {
    const { host, known } = this;
    const source = process && (await sourceOf(this.kind));
    if (!process || !source) return NOTHING_FOUND;
    if (this.source === null) {
      const { HOME = host.home, ...env } = await variablesOf(host, process.pid, [
        'HOME',
        ...source.variables,
      ]);
      this.env = env;
      this.startedAt = await startTimeOf(host, process);
      this.source = source.follow({
        host,
        env: { HOME, ...env },
        startedAt: this.startedAt,
        known: known?.conversation ?? null,
      });
    }
    return this.source({ process, cwd, title, hasTwin });
  }
}
