// What an agent's checkout has changed, according to git.

export interface ChangedFile {
  /** Relative to the top of the checkout. It may hold any character, a line break too. */
  path: string;
  /** A file that git does not track yet is `added`. */
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Lines. Both are null for a binary file, and for one too large to count. */
  added: number | null;
  removed: number | null;
  /** The earlier path of a renamed file. */
  from?: string;
}

/** The output of `diff --json`. */
export interface Changes {
  /** The commit that the files are compared with. Null if the repository had none. */
  base: string | null;
  /** Committed or not, sorted by path. */
  files: ChangedFile[];
  /** The top of the checkout. */
  root: string;
  /** The other running agents in this checkout. Their changes cannot be told from this one's. */
  sharedWith: { id: string; name: string }[];
}

export interface FileDiff {
  /** The hunks of a unified diff, from the first `@@` line. Empty if no line changed. */
  patch: string;
  /** Why the patch is empty or cut short. */
  omitted: 'binary' | 'too-large' | null;
}
