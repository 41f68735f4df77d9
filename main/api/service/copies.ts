import type { Copy, CopyFlags } from '../../model/running-copy';
import { isRunning } from '../../platform/is-running';
import { askOwner, callerOf } from '../socket/client';

export type Switches = Omit<CopyFlags, 'hosts'>;

// Counted in this process's own tries, so a sleep of the whole machine counts for nothing.
const FROZEN_AFTER_TRIES = 10;

/** The copies that are running. Each checks in with the owner, and so notices if that freezes. */
export class Copies {
  /** False beside an owner of another version, which cannot be told this copy's flags. */
  isKnownToOwner = false;
  private readonly others = new Map<number, CopyFlags>();
  private silentTries = 0;

  constructor(
    private readonly ownerFile: string,
    private readonly own: CopyFlags,
  ) {}

  get isOwnerFrozen(): boolean {
    return this.silentTries >= FROZEN_AFTER_TRIES;
  }

  /** Every host that any copy was given. */
  get hosts(): string[] {
    return [...new Set(this.all().flatMap(({ flags }) => flags.hosts))];
  }

  /** Each switch that any copy has turned on. */
  get switches(): { [Name in keyof Switches]?: NonNullable<Switches[Name]> } {
    const flags = this.all().map((copy) => copy.flags);
    const markers = (['all', 'blocked'] as const).find((kind) =>
      flags.some((one) => one.markers === kind),
    );
    return {
      ...(markers && { markers }),
      ...(flags.some((one) => one.statusRight) && { statusRight: true }),
      ...(flags.some((one) => one.jumpKeys) && { jumpKeys: true }),
    };
  }

  all(): Copy[] {
    const others = [...this.others].map(([pid, flags]) => ({ pid, flags }));
    return [{ pid: process.pid, flags: this.own }, ...others];
  }

  add({ pid, flags }: Copy): void {
    if (pid !== process.pid) this.others.set(pid, flags);
  }

  dropEnded(): void {
    for (const pid of this.others.keys()) if (!isRunning(pid)) this.others.delete(pid);
  }

  /** For a copy that is not the owner, once a second. */
  async checkIn(): Promise<void> {
    const payload = { pid: process.pid, flags: this.own };
    const answer = await askOwner(this.ownerFile, {
      name: 'checkIn',
      payload,
      caller: callerOf({}),
    });
    this.silentTries = answer.status === 'silent' ? this.silentTries + 1 : 0;
    this.isKnownToOwner = answer.status === 'answered';
    if (answer.status !== 'answered' || !answer.outcome.ok) return;
    for (const copy of answer.outcome.value as Copy[]) this.add(copy);
  }

  /** For the owner: a copy that takes over from it later must get all its tries. */
  resetSilence(): void {
    this.silentTries = 0;
  }
}
