// The operations that the pages and the CLI share, each with its payload and its reply.
import * as z from 'zod';
import type { FilledAction, FollowUp, Launch, LaunchChoices } from '../actions';
import type { LaunchStep, SendResult } from '../actions';
import type { Agent, Board } from '../board';
import { HOOK_ACTIONS, type HookChange, type HookStatus } from '../conversations';
import { copyFlagsSchema, type Copy } from '../running-copy';
import type { Details, Preview, Tail } from '../details';
import { REPORTED_STATES } from '../evidence';
import type { Explained, PaneTrial } from '../explanation';
import { relaunchRequest, type RelaunchPlan } from '../relaunch';
import { hostNameSchema, kindIdSchema, kindSettingsSchema } from '../settings';
import type { DoctorReport } from '../doctor';
import type { Timeline } from '../timeline';
import { agent, nothing, operation, READS } from './operation';

const text = z.string();
const minutes = z.number().positive().max(10_080);
/** `tmux` is the caller's `$TMUX`. Inside tmux, a pane id means a pane of that server. */
const target = z.strictObject({ target: text, tmux: text.optional() });
/** The tmux client in which a key was pressed. That client is switched, and no window is raised. */
const client = { client: text.optional() };
const launch = z.strictObject({ launch: z.string().max(64) });
const hookChange = z.strictObject({ kind: text, action: z.enum(HOOK_ACTIONS) });

const FILES_ONLY = { usesBoard: false } as const;
const IN_CALLER = { runsIn: 'caller' } as const;
const ON_DESKTOP = { runsIn: 'same-desktop' } as const;

/** The pane in which a restarted or resumed agent now runs. */
export interface Relaunched {
  pane: string;
  /** The key to pass to `showPane`. */
  paneKey: string;
}

export const BOARD_OPERATIONS = {
  getBoard: operation<Board>()(nothing, READS),
  /** With `prefersClosed`, a closed agent in the pane or session is chosen over running ones. */
  findAgent: operation<Agent>()(target.extend({ prefersClosed: z.boolean().optional() }), READS),
  /** The agent that runs this command, or else the one in its pane. */
  findCallingAgent: operation<string>()(nothing, IN_CALLER),
  /** The agents that a message could go to. */
  listRecipients: operation<Agent[]>()(nothing, READS),
  /** Returns a pane's key, to pass to `pinPane`. The pane need not hold an agent. */
  findPane: operation<string>()(target, READS),
};

export const QUEUE_OPERATIONS = {
  dismiss: operation()(agent),
  markUnseen: operation()(agent),
  snooze: operation()(agent.extend({ minutes })),
  setMuted: operation()(agent.extend({ muted: z.boolean() })),
  /** An empty label removes the label. */
  setLabel: operation()(agent.extend({ label: text })),
  /** Removes the row of an agent whose process is gone. */
  forget: operation()(agent),
  /** `minutes: null` pauses until `unpause`. */
  pause: operation()(z.strictObject({ minutes: minutes.nullable() }), FILES_ONLY),
  unpause: operation()(nothing, FILES_ONLY),
  report: operation()(agent.extend({ state: z.enum(REPORTED_STATES), reason: text.optional() })),
};

export const JUMP_OPERATIONS = {
  jump: operation()(agent.extend(client), ON_DESKTOP),
  /** Like `jump`, but to any pane, named by its key. */
  showPane: operation()(z.strictObject({ pane: text }), ON_DESKTOP),
  walkNext: operation()(z.strictObject(client), ON_DESKTOP),
  walkBack: operation()(z.strictObject(client), ON_DESKTOP),
  /** Shows a message in a tmux client's status line. */
  tellClient: operation()(z.strictObject({ client: text, message: text })),
};

export const ACTING_OPERATIONS = {
  /**
   * Chooses an option, counted from 1, and returns its label once the dialog has closed. Nothing is
   * sent if the dialog's id is no longer `question`. A null `question` means the one on the board.
   */
  answer: operation<string>()(
    agent.extend({ question: text.nullable(), option: z.int().min(1), label: text.optional() }),
  ),
  /** Takes about a second. Fails without typing if the agent shows a dialog or has unsent input. */
  send: operation<SendResult>()(agent.extend({ text, confirmed: z.boolean() })),
  /** What the agent does after a `send`. Takes up to ten seconds. */
  followUp: operation<FollowUp>()(agent),
  /** With `askForge`, waits for GitHub or GitLab if the branch's merge request is not known yet. */
  savedActions: operation<FilledAction[]>()(
    agent.extend({ askForge: z.boolean().optional() }),
    IN_CALLER,
  ),
  stop: operation()(agent),
};

export const RELAUNCH_OPERATIONS = {
  restart: operation<RelaunchPlan | Relaunched>()(relaunchRequest),
  /**
   * Runs in the caller, because a tmux server that it starts inherits the starter's environment.
   */
  resume: operation<RelaunchPlan | Relaunched>()(relaunchRequest, IN_CALLER),
};

export const LAUNCH_OPERATIONS = {
  launchChoices: operation<LaunchChoices>()(nothing, READS),
  /** Returns at once. `launches` and `awaitLaunch` give its progress. */
  startAgent: operation<Launch>()(
    z.strictObject({
      /** A GitHub issue number, as `42` or `#42`, or a prompt. */
      task: text,
      /** Defaults to the kind chosen in the settings. */
      kind: text.optional(),
      /** `local`, or the `host` of a row. */
      host: text,
      /** Any folder of the repository. It may start with `~`. */
      folder: z.string().min(1).max(4096),
      bypass: z.boolean(),
      /**
       * The socket of the tmux server for the new session. Defaults to the host's default server.
       */
      socket: text.optional(),
    }),
    IN_CALLER,
  ),
  /** The running launches, and the ended ones that have not been cleared. Oldest first. */
  launches: operation<Launch[]>()(nothing, IN_CALLER),
  /** Waits until a step changes or the launch ends. Returns the changes since the last call. */
  awaitLaunch: operation<{ launch: Launch; changes: LaunchStep[]; firstMessage: string | null }>()(
    launch,
    IN_CALLER,
  ),
  /** Stops a running launch and undoes what it created. The launch then shows as failed. */
  cancelLaunch: operation()(launch, IN_CALLER),
  /** Removes an ended launch from the list. */
  clearLaunch: operation()(launch, IN_CALLER),
};

/** Nothing here is pushed. A live view asks again about once a second. */
export const CONVERSATION_OPERATIONS = {
  getDetails: operation<Details>()(agent, READS),
  /** The end of the log file that `TA_LOG` names, or else of the transcript. */
  getTail: operation<Tail>()(agent, READS),
  /** The pane in colour. */
  getPreview: operation<Preview>()(agent, READS),
};

export const TIMELINE_OPERATIONS = {
  /** 0 is today, and 1 yesterday. */
  getTimeline: operation<Timeline>()(
    z.strictObject({
      daysAgo: z.int().min(0).max(366),
      /** The day's start and end, sent because the caller's time zone may differ from the app's. */
      day: z.tuple([z.number(), z.number()]).optional(),
    }),
    { ...READS, ...FILES_ONLY },
  ),
  clearHistory: operation()(nothing, FILES_ONLY),
};

export const RULE_OPERATIONS = {
  /** With `kind`, any pane can be read, also one in which no agent was found. */
  explainAgent: operation<Explained>()(target.extend({ kind: text.optional() }), READS),
  explainScreen: operation<Explained>()(z.strictObject({ kind: text, text, title: text }), {
    ...IN_CALLER,
    ...FILES_ONLY,
  }),
  /** Classifies the open panes with the unsaved rules of a kind that is being edited. */
  tryKind: operation<PaneTrial[]>()(
    z.strictObject({ id: kindIdSchema, draft: kindSettingsSchema }),
    READS,
  ),
  /** Sets which kind runs in a pane. A null `kind` goes back to automatic detection. */
  pinPane: operation()(z.strictObject({ pane: z.string().max(5000), kind: text.nullable() })),
};

const SETUP = { ...IN_CALLER, ...FILES_ONLY };

export const SETUP_OPERATIONS = {
  getHooks: operation<HookStatus[]>()(nothing, SETUP),
  previewHooks: operation<HookChange>()(hookChange, SETUP),
  /** Takes the `basis` of the preview that the user agreed to. Returns the path of the backup. */
  changeHooks: operation<{ backup: string | null }>()(hookChange.extend({ basis: text }), SETUP),
  /** The hosts that `~/.ssh/config` names. */
  knownHosts: operation<string[]>()(nothing, SETUP),
  /** Describes the host in a sentence. Fails if the host cannot be watched. */
  testHost: operation<string>()(z.strictObject({ host: hostNameSchema }), SETUP),
  runDoctor: operation<DoctorReport>()(z.strictObject({ notify: z.boolean() }).optional(), SETUP),
};

export const COPY_OPERATIONS = {
  /** Once a second, each other copy sends the owner its flags and gets back those of all copies. */
  checkIn: operation<Copy[]>()(z.strictObject({ pid: z.int().min(1), flags: copyFlagsSchema }), {
    ...READS,
    ...FILES_ONLY,
  }),
};
