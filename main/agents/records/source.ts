// The one interface behind which each kind's own files and APIs sit. All of it only reads.
import type { Host } from '../../hosts/host';
import type { Account } from '../../model/details';
import type { NativeStatus } from '../../model/evidence';
import type { ProcessNode } from '../../model/process';

/** Where a conversation is kept. It stays good after the agent has gone. */
export interface Locator {
  conversation: string;
  /** Its transcript or database. Null while nothing has been written. */
  record: string | null;
}

/** What stays the same for as long as an agent runs. */
export interface Origin {
  host: Host;
  /** Those of the source's `variables` that the agent's process has, and its `HOME`. */
  env: Record<string, string>;
  startedAt: number;
  /** The conversation that an earlier run of Panelight found for this process. */
  known: string | null;
}

/** What is known of an agent now, from outside. */
export interface Clues {
  process: ProcessNode;
  cwd: string | null;
  /** The conversation's title, as the pane gives it. */
  title: string | null;
  /** Another agent could be taken for this one: same kind, directory and title. */
  hasTwin: boolean;
}

export interface Native extends Locator {
  title: string | null;
  lastPromptAt: number | null;
  subagents: number;
  /** The last thing that it said or did. */
  summary: string | null;
  /** Why its last turn failed, if it did. */
  failure: string | null;
  /** Where it answers for as long as it runs. */
  api?: string;
}

export interface Finding {
  native: Native | null;
  status: NativeStatus | null;
}

export const NOTHING_FOUND: Finding = { native: null, status: null };

export interface Source {
  /** The environment variables that say where its files are. */
  variables: string[];
  /** Gives the function that looks at one agent again. It reads only what has changed. */
  follow(origin: Origin): (clues: Clues) => Promise<Finding>;
  /** Gives the function that reads a whole conversation, going on from where it last stopped. */
  open(host: Host, locator: Locator & Pick<Native, 'api'>): () => Promise<Account>;
  /** Tells the person why its records cannot be read on this host. Null if they can. */
  whyUnreadable?(host: Host): string | null;
}
