// All that Panelight can do, each with its payload and its reply. The pages and the commands share it.
import * as z from 'zod';
import type { FilledAction, FollowUp, Launch, LaunchChoices } from '../actions';
import type { LaunchStep, SendResult } from '../actions';
import type { Agent, Board } from '../board';
import { HOOK_ACTIONS, HOOK_KINDS, type HookChange, type HookStatus } from '../conversations';
import { copyFlagsSchema, type Copy } from '../copy';
import type { Details, Preview, Tail } from '../details';
import { REPORTED_STATES } from '../evidence';
import type { Explained, PaneTrial } from '../explanation';
import { relaunchRequest, type RelaunchPlan } from '../relaunch';
import { hostNameSchema, kindIdSchema, kindSettingsSchema } from '../settings';
import type { DoctorReport } from '../setup';
import type { Timeline } from '../timeline';
import { agent, nothing, operation, READS } from './operation';

const text = z.string();
const minutes = z.number().positive().max(10_080);
/** `tmux` is the caller's `$TMUX`. Inside tmux, a pane id means a pane of that server. */
const target = z.strictObject({ target: text, tmux: text.optional() });
/** The tmux client in which a key was pressed. It is moved, and no window is raised. */
const client = { client: text.optional() };
const launch = z.strictObject({ launch: z.string().max(64) });
const hookChange = z.strictObject({ kind: z.enum(HOOK_KINDS), action: z.enum(HOOK_ACTIONS) });

const FILES_ONLY = { usesBoard: false } as const;
const IN_CALLER = { runsIn: 'caller' } as const;
const ON_DESKTOP = { runsIn: 'same-desktop' } as const;

/** Where an agent has come back. */
export interface Relaunched {
  pane: string;
  /** What `showPane` takes. */
  paneKey: string;
}

export const BOARD_OPERATIONS = {
  getBoard: operation<Board>()(nothing, READS),
  /** With `prefersClosed`, a pane or a session means its closed agent, even beside running ones. */
  findAgent: operation<Agent>()(target.extend({ prefersClosed: z.boolean().optional() }), READS),
  /** The agent that runs this command, or else the one in its pane. */
  findCallingAgent: operation<string>()(nothing, IN_CALLER),
  /** The agents that a message could go to. */
  listRecipients: operation<Agent[]>()(nothing, READS),
  /** Gives the key by which `pinPane` knows any pane. */
  findPane: operation<string>()(target, READS),
};

export const QUEUE_OPERATIONS = {
  dismiss: operation()(agent),
  markUnseen: operation()(agent),
  snooze: operation()(agent.extend({ minutes })),
  setMuted: operation()(agent.extend({ muted: z.boolean() })),
  /** An empty label takes it away. */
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
  /** The same for any pane, by its key. */
  showPane: operation()(z.strictObject({ pane: text }), ON_DESKTOP),
  walkNext: operation()(z.strictObject(client), ON_DESKTOP),
  walkBack: operation()(z.strictObject(client), ON_DESKTOP),
  /** Shows a message in a tmux client's status line. */
  tellClient: operation()(z.strictObject({ client: text, message: text })),
};

export const ACTING_OPERATIONS = {
  /**
   * Chooses an option, counted from 1, and gives its label once the dialog has gone. It sends
   * nothing if the dialog is not `question` by now. With null, the dialog on the board is meant.
   */
  answer: operation<string>()(
    agent.extend({ question: text.nullable(), option: z.int().min(1), label: text.optional() }),
  ),
  /** Takes a second or so. It fails with nothing typed if there is a dialog, or a draft in the box. */
  send: operation<SendResult>()(agent.extend({ text, confirmed: z.boolean() })),
  /** What the agent does after a `send`. Takes up to ten seconds. */
  followUp: operation<FollowUp>()(agent),
  /** With `askForge`, it waits for the merge request where none is known yet. */
  savedActions: operation<FilledAction[]>()(
    agent.extend({ askForge: z.boolean().optional() }),
    IN_CALLER,
  ),
  stop: operation()(agent),
};

export const RELAUNCH_OPERATIONS = {
  restart: operation<RelaunchPlan | Relaunched>()(relaunchRequest),
  /** It may start a tmux server, which takes the variables of whoever starts it. */
  resume: operation<RelaunchPlan | Relaunched>()(relaunchRequest, IN_CALLER),
};

export const LAUNCH_OPERATIONS = {
  launchChoices: operation<LaunchChoices>()(nothing, READS),
  /** Returns at once. `launches` and `awaitLaunch` give its progress. */
  startAgent: operation<Launch>()(
    z.strictObject({
      /** A GitHub issue number, as `42` or `#42`, or a prompt. */
      task: text,
      /** Left out, the default of the settings. */
      kind: text.optional(),
      /** `local`, or the `host` of a row. */
      host: text,
      /** Any folder of the repository. It may start with `~`. */
      folder: z.string().min(1).max(4096),
      bypass: z.boolean(),
      /** Of the tmux server that is to hold the session, if not the host's default one. */
      socket: text.optional(),
    }),
    IN_CALLER,
  ),
  /** Those that run, and those that are over and not yet cleared; oldest first. */
  launches: operation<Launch[]>()(nothing, IN_CALLER),
  /** Waits until a step changes or the launch ends, and gives the changes not yet asked for. */
  awaitLaunch: operation<{ launch: Launch; changes: LaunchStep[]; firstMessage: string | null }>()(
    launch,
    IN_CALLER,
  ),
  /** Ends one that runs, and undoes what it made. It then shows as failed. */
  cancelLaunch: operation()(launch, IN_CALLER),
  /** Takes one that is over off the list. */
  clearLaunch: operation()(launch, IN_CALLER),
};

/** Nothing here is pushed. A live view asks again about once a second. */
export const CONVERSATION_OPERATIONS = {
  getDetails: operation<Details>()(agent, READS),
  /** The end of `TA_LOG`, else of the transcript. */
  getTail: operation<Tail>()(agent, READS),
  /** The pane in colour. */
  getPreview: operation<Preview>()(agent, READS),
};

export const TIMELINE_OPERATIONS = {
  /** 0 is today, and 1 yesterday. */
  getTimeline: operation<Timeline>()(
    z.strictObject({
      daysAgo: z.int().min(0).max(366),
      /** That day's first and last moment, where the caller's time zone may not be the app's. */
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
  /** What a kind, as it is being edited, makes of the open panes. */
  tryKind: operation<PaneTrial[]>()(
    z.strictObject({ id: kindIdSchema, draft: kindSettingsSchema }),
    READS,
  ),
  /** Says which kind runs in a pane, or with null leaves that to Panelight again. */
  pinPane: operation()(z.strictObject({ pane: z.string().max(5000), kind: text.nullable() })),
};

const SETUP = { ...IN_CALLER, ...FILES_ONLY };

export const SETUP_OPERATIONS = {
  getHooks: operation<HookStatus[]>()(nothing, SETUP),
  previewHooks: operation<HookChange>()(hookChange, SETUP),
  /** Takes the `basis` of the preview that the person agreed to, and names the file's backup. */
  changeHooks: operation<{ backup: string | null }>()(hookChange.extend({ basis: text }), SETUP),
  /** The hosts that `~/.ssh/config` names. */
  knownHosts: operation<string[]>()(nothing, SETUP),
  /** Says in a sentence what is there. It fails for a host that cannot be watched. */
  testHost: operation<string>()(z.strictObject({ host: hostNameSchema }), SETUP),
  runDoctor: operation<DoctorReport>()(z.strictObject({ notify: z.boolean() }).optional(), SETUP),
};

export const COPY_OPERATIONS = {
  /** Each other running copy tells the owner its flags once a second, and learns those of all. */
  checkIn: operation<Copy[]>()(z.strictObject({ pid: z.int().min(1), flags: copyFlagsSchema }), {
    ...READS,
    ...FILES_ONLY,
  }),
};
