import { dirname, join } from 'node:path';
import type { ProcessTable } from '../hosts/process-table';
import { Copies, type Flags } from '../store/copies';
import { OwnerLock, type Role } from '../store/owner-lock';

export type Switches = Omit<Flags, 'hosts'>;

/** This copy's standing among those that run: whether it is the owner, and what they all ask for. */
export class Ownership {
  private readonly lock: OwnerLock;
  private readonly copies: Copies;
  private state: 'none' | 'locked' | 'unlockable' = 'none';

  constructor(
    lockFile: string,
    private readonly role: Role,
    private readonly own: Flags,
    processes: ProcessTable,
  ) {
    this.lock = new OwnerLock(lockFile, role, processes);
    // A copy that only shows reads its own hosts, and asks nothing of the owner.
    const asked = role === 'viewer' ? { hosts: [] } : own;
    this.copies = new Copies(join(dirname(lockFile), 'copies'), asked, processes);
  }

  /** Checks the lock itself, since another copy can take it at any moment. */
  get isOwner(): boolean {
    return this.state === 'unlockable' || (this.state === 'locked' && this.lock.isHeld());
  }

  get hosts(): string[] {
    const flags = this.role === 'viewer' ? [this.own] : this.copies.flags;
    return [...new Set(flags.flatMap(({ hosts }) => hosts))];
  }

  /** Each that any copy has turned on. */
  get switches(): { [Name in keyof Switches]?: NonNullable<Switches[Name]> } {
    const { flags } = this.copies;
    const markers = (['all', 'blocked'] as const).find((kind) =>
      flags.some((one) => one.markers === kind),
    );
    return {
      ...(markers && { markers }),
      ...(flags.some((one) => one.statusRight) && { statusRight: true }),
      ...(flags.some((one) => one.jumpKeys) && { jumpKeys: true }),
    };
  }

  heartbeat(): Promise<void> {
    return this.copies.tick();
  }

  /** Takes the lock if it may. A new owner acts only once `prepare` has brought it up to date. */
  async claim(prepare?: () => Promise<void>): Promise<void> {
    if (this.state === 'locked' && this.lock.isHeld()) return;
    // On a full or read-only disk the person still needs alerts. Saving reports the fault.
    const next = await this.lock
      .claim((pid) => this.copies.isFrozen(pid))
      .then((isOurs) => (isOurs ? 'locked' : 'none'))
      .catch(() => 'unlockable' as const);
    if (next !== 'none' && this.state !== 'unlockable') {
      this.state = 'none';
      await prepare?.();
    }
    this.state = next;
  }

  release(): void {
    this.lock.release();
    this.copies.leave();
  }
}
