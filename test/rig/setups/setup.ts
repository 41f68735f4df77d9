// A set-up is a kind with settings other than its defaults.
import type { Kind, Setup } from '../kind';

/** Steps that a set-up goes through after the brief script that all share. */
export type Extra =
  | 'write'
  | 'question'
  | 'plan'
  | 'retry'
  | 'error'
  | 'resize'
  | 'interrupt'
  | 'deny'
  | 'decoys'
  | 'resume';

/** What one setting changes. `files` add to the kind's own. */
export interface Change extends Setup {
  flags?: string;
  /** The setting that gives the same option another value. */
  excludes?: string;
  /** Steps that cannot be played with it. */
  lacks?: Extra[];
  /** Where the texts and keys that the script relies on are not the usual ones. */
  script?(kind: Kind): Partial<Kind>;
}

export interface UserSetup {
  name: string;
  kind: string;
  changes: Change[];
  extras: Extra[];
}

/** Objects are merged at any depth. A text goes in front, where TOML has its top-level keys. */
function merge<T>(base: T, added: T | undefined): T {
  if (typeof base === 'string' && typeof added === 'string') return `${added}\n${base}` as T;
  if (!isTable(base) || !isTable(added)) return added ?? base;
  const entries = Object.entries(added).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function withChange(kind: Kind, { flags, env, files, script }: Change): Kind {
  return {
    ...kind,
    command: flags ? `${kind.command} ${flags}` : kind.command,
    async setup(url) {
      const base = await kind.setup(url);
      return { env: { ...base.env, ...env }, files: merge(base.files, files) };
    },
    ...script?.(kind),
  };
}

export function configure(kind: Kind, { changes }: UserSetup): Kind {
  return changes.reduce(withChange, kind);
}

/** One kind's settings, and the combinations of them that are always run, with their extra steps. */
export interface Settings {
  kind: string;
  changes: Record<string, Change>;
  /** Steps that the kind has no scene for. */
  lacks?: Extra[];
  listed: Record<string, Extra[]>;
}
