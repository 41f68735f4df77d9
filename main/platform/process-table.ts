import type { ProcessNode } from '../model/process';

/** The processes of a host at one moment. */
export interface ProcessSnapshot {
  tree(pid: number): ProcessNode | null;
  /** Nearest first. */
  ancestors(pid: number): number[];
  /** One process, without the cost of reading its descendants. */
  details(pid: number): ProcessDetails | null;
  /** The name of each process of a user, by pid. A changed name shows that it runs another program. */
  ownedBy(uid: number): Map<number, string>;
}

export interface Ownership {
  uid: number;
  name: string;
}

export interface ProcessTable {
  snapshot(): Promise<ProcessSnapshot>;
  /** The `started` of a live process, or null if there is none with that pid. */
  startOf(pid: number): Promise<string | null>;
  /** Converts a `started` from this table to milliseconds since the epoch. 0 if it is not one. */
  startTime(started: string): number;
}

export type ProcessDetails = Omit<ProcessNode, 'children'>;

// An agent is near the top of its pane's tree, and the builds and tests below it can be huge.
const MAX_DEPTH = 8;
const MAX_CHILDREN = 32;

export function snapshotOf(
  parents: ReadonlyMap<number, number>,
  detailsOf: (pid: number) => ProcessDetails | null,
  ownershipOf: (pid: number) => Ownership | undefined,
): ProcessSnapshot {
  const children = new Map<number, number[]>();
  for (const [pid, parent] of parents) {
    const siblings = children.get(parent);
    if (siblings) siblings.push(pid);
    else children.set(parent, [pid]);
  }
  const tree = (pid: number, depth: number): ProcessNode | null => {
    const details = detailsOf(pid);
    const below = depth < MAX_DEPTH ? (children.get(pid) ?? []).slice(0, MAX_CHILDREN) : [];
    return details && { ...details, children: below.flatMap((id) => tree(id, depth + 1) ?? []) };
  };
  return {
    tree: (pid) => tree(pid, 0),
    details: detailsOf,
    ownedBy(uid) {
      const names = new Map<number, string>();
      for (const pid of parents.keys()) {
        const ownership = ownershipOf(pid);
        if (ownership?.uid === uid) names.set(pid, ownership.name);
      }
      return names;
    },
    ancestors(pid) {
      const found = new Set<number>();
      for (let up = parents.get(pid); up && !found.has(up); up = parents.get(up)) found.add(up);
      return [...found];
    },
  };
}

/** /proc keeps a process's arguments apart, and counts its start in ticks. `ps` joins them by spaces. */
export function hasExactArguments({ started }: Pick<ProcessNode, 'started'>): boolean {
  return !/\D/.test(started);
}
