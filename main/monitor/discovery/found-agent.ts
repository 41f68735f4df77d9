import type { Context, Kind } from '../../agents';
import type { OuterProgram } from '../../agents/process/outer-program';
import type { Job } from '../../agents/process/roles';
import type { Host } from '../../hosts/host';
import type { Card } from '../../model/agent-card';
import type { ProcessNode } from '../../model/process';
import type { Screen } from '../../model/verdict';
import type { Capture } from '../../tmux/capture';
import type { Pane } from '../../tmux/listing';
import type { TmuxServer } from '../../tmux/server';
import type { Reading } from '../state/track';

interface AnyAgent {
  id: string;
  kind: Kind;
  host: Host;
  /** Null for an agent that is known only by its screen or by a pin. */
  process: ProcessNode | null;
  cwd: string | null;
  project: string | null;
  /** What its kind's rules make of its screen, or of its command line if it has no screen. */
  reading: Reading;
  /** What those rules were given besides the screen. */
  context: Context;
  /** Set for a background job. While a pane shows it, the agent's own `process` is the viewer's. */
  job?: Job & { process: ProcessNode };
}

export interface PaneAgent extends AnyAgent {
  place: 'tmux';
  tmux: TmuxServer;
  /** Tells one run of the tmux server from the next. */
  server: string;
  pane: Pane;
  screen: Capture;
}

export interface HeadlessAgent extends AnyAgent, Pick<Card, 'log' | 'child' | 'ancestors'> {
  place: Card['outside'];
  process: ProcessNode;
  /** The terminal, multiplexer or editor that it runs in, if that is a known one. */
  outer: OuterProgram | null;
  /** Its terminal device. It is looked up only for an agent of this machine that has a place. */
  tty: string | null;
  /** The pids of its ancestors, nearest first. */
  above: number[];
  /** Null unless that program can dump it. */
  screen: (Screen & { size: string }) | null;
  /** It was given its prompt on the command line, and exits after one turn. */
  isOneShot: boolean;
  /** What `TA_LABEL` calls it. */
  name: string | null;
}

/** A running agent as discovery reports it, wherever it runs. */
export type FoundAgent = PaneAgent | HeadlessAgent;

/** A process that gets no row, as it only wraps an agent, shows jobs or is spare. */
export interface Viewer {
  id: string;
  /** The job that it was opened on, or that its conversation has moved to. */
  job: string | null;
}
