import type { Release } from './install';
import type { Aside } from './mock/model';
import type { Failure, ToolCall } from './mock/wire';
import type { Scratch } from './scratch';
import type { Stage } from './stage';

export const KEY = 'dummy-key-for-the-mock-model';

/** The command that runs until the script releases it. */
export const LONG_COMMAND = 'sh test.sh';

export const QUESTION = {
  question: 'How should prices be stored?',
  header: 'Storage',
  options: [
    { label: 'Integer cents', description: 'Exact, needs a migration' },
    { label: 'Floats', description: 'Round at the end' },
  ],
};

/** Starts the mock MCP server, from the project's folder. */
export const TICKETS = { command: 'node', args: ['../tickets.mjs'] };

export const TICKET = { title: 'Rounding bug' };

export const PLAN = '# Fix rounding\n\n1. Store prices as cents\n2. Add tests\n';

/** A tmux key name, or a text to wait for before the next key. */
export type Keys = (string | { shows: string })[];

export interface Dialog {
  name: string;
  /** A text that is on screen while the dialog is open, and only then. */
  shows: string;
  /** The keys that accept it. */
  keys: Keys;
}

export interface ToolDialog extends Dialog {
  /** A call that must come first, to load the tool or to enter its mode. */
  first?: ToolCall;
  call(scratch: Scratch): ToolCall;
}

export interface PlanDialog extends Omit<ToolDialog, 'name'> {
  /** The keys that switch to plan mode. */
  mode?: Keys;
  /** The path in the scratch home where the agent looks for the plan, as its request says. */
  file?(request: string): string | undefined;
}

export interface Refusal {
  name: string;
  failure: Failure;
  shows: string;
  /** Where the agent asks what to do about it, the keys that give up. */
  keys?: Keys;
  /** The error with which the turn ends after those keys. */
  thenShows?: string;
}

export interface Setup {
  env?: Record<string, string>;
  /** By their paths in the scratch home. */
  files?: Record<string, string | object>;
}

export type Scene = (stage: Stage) => Promise<void>;

/** How to run one agent CLI against the mock, and what it shows when. Texts are never rules. */
export interface Kind extends Release {
  id: string;
  /** The least major version of Node.js that it runs on, where that is above Panelight's. */
  node?: number;
  command: string;
  setup(url: string): Setup | Promise<Setup>;
  asides?: Aside[];
  startup?: Dialog[];
  /** On screen once it takes a prompt. */
  ready: string;
  /** Runs `LONG_COMMAND`. Without `asks`, the agent runs it unasked. */
  shell: { call: ToolCall; asks?: Omit<Dialog, 'name'> };
  /** Without `endsTurn`, the model is told of the denial and goes on. */
  deny?: { keys: Keys; endsTurn: boolean };
  interrupt: Keys;
  /** An interrupted turn looks just like a finished one, so the board can only say `done`. */
  hidesInterruption?: true;
  /** Other permissions, and questions. */
  dialogs?: ToolDialog[];
  plan?: PlanDialog;
  /** `times` is for an agent that soon gives up, but shows the retry while its request is open. */
  retry?: { failure: Failure; shows: string; times?: number };
  errors: Refusal[];
  /** What only this kind does. */
  scenes?: Scene[];
  quit: string;
  /** The arguments that open its last conversation. */
  resume?: string;
}
