import type { OwnerLock } from '../../store/owner-lock';

/** Whether this copy is the owner: the one that alerts, saves, writes to tmux and serves commands. */
export class Ownership {
  /** `cannot-write`: the lock file cannot be written, and this copy acts as the owner without it. */
  private state: 'none' | 'locked' | 'cannot-write' = 'none';

  constructor(private readonly lock: OwnerLock) {}

  /** Checks the lock itself, since another copy can take it at any moment. */
  get isOwner(): boolean {
    return this.state === 'cannot-write' || (this.state === 'locked' && this.lock.isHeld());
  }

  /** Takes the lock if it may. A new owner acts only once `prepare` has brought it up to date. */
  async claim(
    socket: string | null,
    isOwnerFrozen: boolean,
    prepare?: () => Promise<void>,
  ): Promise<void> {
    if (this.state === 'locked' && this.lock.isHeld() && this.lock.socket === socket) return;
    // On a full or read-only disk the person still needs alerts. Saving reports the fault.
    const next = await this.lock
      .claim(socket, isOwnerFrozen)
      .then((isOurs) => (isOurs ? 'locked' : 'none'))
      .catch(() => 'cannot-write' as const);
    if (next !== 'none' && this.state !== 'cannot-write') {
      this.state = 'none';
      await prepare?.();
    }
    this.state = next;
  }

  release(): void {
    this.lock.release();
  }
}
