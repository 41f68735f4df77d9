// Follows a transcript's tool calls that have no result yet, to tell which may be asking. Pure.
import type { Fields } from '../../../records/json-fields';

export interface Call {
  id: string;
  name: string;
  input: Fields;
  cwd: string | null;
  /** A hook that began before this time belongs to an earlier call. */
  notBefore: number;
  runsAlone: boolean;
}

/** Calls of these tools run side by side. Any other call waits for all before it. */
const CONCURRENT = /^(?:Read|Glob|Grep|WebFetch|WebSearch|ToolSearch|Agent|Task)$/;
/** These stay open while a subagent works, and it is the subagent that asks. */
const DELEGATES = /^(?:Agent|Task)$/;

export class OpenCalls {
  private readonly calls = new Map<unknown, Call>();
  private readonly started = new Set<unknown>();
  private settledAt = 0;

  add(call: Omit<Call, 'notBefore' | 'runsAlone'>): void {
    const runsAlone = !CONCURRENT.test(call.name);
    this.calls.set(call.id, { ...call, runsAlone, notBefore: this.settledAt });
  }

  start(id: unknown): void {
    this.started.add(id);
  }

  end(id: unknown, at: number | null): void {
    this.calls.delete(id);
    this.started.delete(id);
    this.settledAt = at ?? this.settledAt;
  }

  /** The conversation has gone on without their results, as after a crash. */
  endAll(at: number | null): void {
    for (const id of this.calls.keys()) this.end(id, at);
    this.settledAt = at ?? this.settledAt;
  }

  get isEmpty(): boolean {
    return this.calls.size === 0;
  }

  /** The calls whose turn has come, and that have not been allowed to run. */
  get waiting(): Call[] {
    const all = [...this.calls.values()];
    const next = all.findIndex(({ runsAlone }) => runsAlone);
    const due =
      next === 0
        ? all.slice(0, 1).map((call) => ({ ...call, notBefore: this.settledAt }))
        : all.slice(0, next < 0 ? undefined : next);
    return due.filter(({ id, name }) => !this.started.has(id) && !DELEGATES.test(name));
  }
}
