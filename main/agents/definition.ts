// The format of a built-in kind: all that Panelight knows about one agent CLI.
import type { Host } from '../hosts/host';
import type { Condition, Rule, Verification } from '../model/definition';
import type { ProcessNode } from '../model/process';
import type { Controls } from './controls';
import type { Grammar } from './launch/grammar';
import type { Variables } from './launch/variables';
import type { Roles } from './process/roles';
import type { RecordsReader } from './records/reader';

/** One way in which a kind draws its input box. */
export interface InputShape {
  /** The line on which the person types. */
  prompt: string;
  /** The upper border. Without one the box is the run of lines that match `prompt`. */
  top?: string;
  /** The lower border. Without one the box ends at the prompt. */
  bottom?: string;
  /** How many lines that are not blank may follow the box. */
  footerLines?: number;
}

/**
 * How a screen is cut into regions. Each pattern is a plain, case-sensitive regular expression
 * that is tried at the start of a line, and may look at the lines around it.
 */
export interface Layout {
  /** Newest release first. */
  inputs?: InputShape[];
  /** A line that only a dialog has, so that an input box above it is not the live one. */
  dialogSign?: string;
  /** The first line of a dialog that has no box around it. */
  dialogTop?: string;
  /** What is no part of a dialog's request. Unlike the others, it may match anywhere in a line. */
  dialogNoise?: string;
  /** The first line of an entry in the conversation. By default, of any paragraph. */
  entry?: string;
  /** The marker of an entry that the person wrote. */
  request?: string;
  /** The marker of an entry in which the agent speaks. */
  reply?: string;
  /** The first line of what is drawn under the latest entry: tips, queues, task lists. */
  aside?: string;
  /** An entry that moves whether or not the work does. */
  spinner?: string;
  /** A line of the footer that shows work moving. */
  footerProgress?: string;
  /** A scroll bar or a time at the right edge, matched against the end of each line. */
  margin?: string;
  /** The line under which the margin is kept, since a scroll bar there says that a part is hidden. */
  marginEnd?: string;
  /** Matches one of the last lines up to the column at which a side panel starts. */
  sidebar?: string;
  /** Matches the first line up to the `│` of a panel that stands beside only some of the lines. */
  panel?: string;
  /** A line that closes a turn, and may go when the next one begins. */
  turnEnd?: string;
  /** A line that follows the first rows of a diff, whether or not the diff has more. */
  diffPreviewEnd?: string;
}

/**
 * A permission dialog that is known from real runs with long and odd requests. Only these, and
 * rules that capture a `detail`, can be taken to show all that they would allow.
 */
export interface PermissionShape {
  /**
   * A plain pattern for the screen, in which `^` and `$` match at each line. The group `body` is
   * the command or the diff. `above` and `below` are words around it. `header` repeats the body,
   * and what it adds is shown. `echo` repeats it outside the dialog, and is never shown. Both tell
   * requests apart whose body is cut.
   */
  pattern: string;
  /** What is taken off each line of the body. */
  frame: string;
  /** How many columns at the right edge the body never uses. */
  margin: number;
  /** Matches the whole dialog if it may leave out a part. */
  cut?: string;
}

/** All that is needed to read a screen. */
export interface Detector {
  /** Other interfaces of the same agent, such as a screen-reader mode. */
  modes?: Detector[];
  /** For a mode: a plain pattern for the last lines of the screen, which only that mode draws. */
  appliesTo?: string;
  /** Its dialogs do not take the kind's usual keys, so their options are not offered. */
  isAnsweredInPane?: boolean;
  layout: Layout;
  /** In order: the first that matches decides. */
  rules: Rule[];
  permissions?: PermissionShape[];
  /** Matches a prompt that Esc has put back in the input box, leaving no other sign of its turn. */
  restoredPrompt?: Condition;
  /** Any of these tells this kind's screen from every other program's. */
  signature?: Condition[];
  /** Any of these means that shells or tasks go on behind the prompt. */
  background?: Condition[];
  /** Matches while a tool is running. A group named `summary` says which. */
  executing?: Condition;
  /** The first group of each is the value. */
  title?: Condition;
  version?: Condition;
}

export interface ProcessMatcher {
  /** Program or script names. Version, platform and nix affixes are ignored. */
  names: string[];
  /** npm and PyPI packages and Python modules, as launchers and install paths name them. */
  packages?: string[];
  /** Matches the path of its program or script. */
  path?: string;
  /** A name too common to go by, under which its launcher runs a script that `path` matches. */
  runsAs?: string;
  /** Matches the start of the arguments with which it is a server or a tool, and no agent. */
  notAgent?: string;
  /** One-off subcommands, such as `login`. Unlike `notAgent`, never matched to an option's value. */
  chores?: string;
}

/** `ended` removes the agent's report. */
type HookState = 'working' | 'blocked' | 'idle' | 'error' | 'interrupted' | 'ended';

export type HookEvent = [event: string, state: HookState, matcher?: string];

export interface HookSetup {
  /** The JSON file that holds them. Unless the variable is set, its folder is in the home folder. */
  file: { folderVariable: string; defaultFolder: string; name: string };
  events: HookEvent[];
  /** A script of the kind's own, through which a request can be answered, and when it runs. */
  channel?: { script: string; events: [event: string, argument: string, seconds: number][] };
  /** Tells the person what is left for them to do. */
  afterInstall: string;
}

/** An API that fills and submits an agent's input box. Both calls throw if it refuses. */
export interface MessageChannel {
  type(text: string): Promise<void>;
  submit(): Promise<void>;
}

/** Gives null if this agent's API cannot be used, and the message is then typed in its pane. */
type OpenMessageChannel = (host: Host, process: ProcessNode) => Promise<MessageChannel | null>;

/** Every command loads the definitions, so they hold data and import any larger code lazily. */
export interface Definition {
  id: string;
  label: string;
  verification: Verification;
  process: ProcessMatcher;
  /** A wrapper that shows another agent's screen has one for each agent that it can show. */
  detectors: [Detector, ...Detector[]];
  /** How to start it, answer its dialogs and type in its input box. */
  controls?: Controls;
  /** Its flags and subcommands, by which it is restarted and resumed. */
  commandLine?: Grammar;
  /** Which of its environment variables a restart or a resume has to keep. */
  variables?: Variables;
  /** Its background jobs, editor panels and teammates. */
  roles?: Roles;
  hooks?: HookSetup;
  /** The event of the hook that would tell of a request, where Panelight installs none. */
  requestHook?: string;
  /** The variable in which it passes its conversation's id to the commands that it runs. */
  conversationVariable?: string;
  /**
   * The argument that marks a daemon which runs the tools of all its agents. The daemon descends
   * from the agent that started it, so only `conversationVariable` tells whose a command is.
   */
  daemonArgument?: string;
  /** The reader of its transcripts, status files or database. */
  loadRecords?: () => Promise<RecordsReader>;
  loadMessageChannel?: () => Promise<OpenMessageChannel>;
}
