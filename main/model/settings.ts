import * as z from 'zod';
import { actionSettings } from './action-settings';
import { ruleSchema } from './definition';
import { formatVersion } from './format-version';
import { phoneSettingsSchema } from './phone';
import type { Patch } from './settings-patch';

export const SETTINGS_VERSION = 1;

export const kindIdSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._-]{0,39}$/, 'use up to 40 lower-case letters, digits, ".", "_" or "-"');

/** Changes to a built-in kind, or all of a kind that the user added. */
export const kindSettingsSchema = z.object({
  enabled: z.boolean().optional(),
  label: z.string().trim().min(1).max(60).optional(),
  processNames: z.array(z.string().trim().min(1).max(200)).max(50).optional(),
  /** Whose rules it uses: `auto`, `generic`, `shell` or the id of a built-in kind. */
  detector: z.string().optional(),
  /** Tried first. One that has the id of a built-in rule takes that rule's place. */
  rules: z.array(ruleSchema).max(100).optional(),
  disabledRules: z.array(z.string()).max(200).optional(),
});

export const hostNameSchema = z
  .string()
  .trim()
  .regex(/^\w[\w.@:%/[\]-]{0,254}$/, 'give a host as ssh takes it, such as dev@buildbox');

const MAX_CLOSED_HOURS = 720;

const minutes = z.number().min(0).max(1440);

export const settingsSchema = z.object({
  version: formatVersion(SETTINGS_VERSION).default(SETTINGS_VERSION),
  kinds: z.record(kindIdSchema, kindSettingsSchema).default({}),
  notify: z
    .object({
      blocked: z.boolean().default(true),
      error: z.boolean().default(true),
      stuck: z.boolean().default(true),
      done: z.boolean().default(true),
    })
    .prefault({}),
  sound: z.boolean().default(true),
  alerts: z
    .object({
      /** 0 sends no reminder. */
      remindAfterMinutes: minutes.default(5),
      finishedAfterMinutes: minutes.default(2),
      limitReset: z.boolean().default(true),
      /** One alert when this much of a quota is used. 0 sends none. */
      usagePercent: z.number().min(0).max(100).default(90),
      digest: z.boolean().default(true),
      /** Run by the shell on each alert, with the alert as JSON on stdin. */
      command: z.string().max(4000).default(''),
    })
    .prefault({}),
  phone: phoneSettingsSchema.prefault({}),
  /** The app keeps the machine from sleeping while an agent on it works. */
  keepAwake: z.boolean().default(false),
  /** Keeps text from agents' screens out of banners and menus. */
  privacy: z.boolean().default(false),
  /** An Electron accelerator that walks the queue. Empty for none. */
  shortcut: z.string().trim().max(80).default('Control+Alt+J'),
  /** An Electron accelerator that opens the popover on the first need. Empty for none. */
  popoverShortcut: z.string().trim().max(80).default('Control+Alt+Shift+K'),
  statusLine: z
    .object({
      markers: z.enum(['off', 'all', 'blocked']).default('off'),
      statusRight: z.boolean().default(false),
      jumpKeys: z.boolean().default(false),
    })
    .prefault({}),
  pollIntervalMs: z.number().int().min(250).max(60_000).default(1000),
  stuckAfterMinutes: minutes.positive().default(10),
  /** Empty finds `tmux` on the PATH. */
  tmuxPath: z.string().trim().max(4096).default(''),
  /** Sockets of servers started with `tmux -S`. Those of `tmux -L` are found unaided. */
  sockets: z.array(z.string().trim().min(1).max(4096)).max(50).default([]),
  /** Destinations as `ssh` takes them. */
  hosts: z.array(hostNameSchema).max(50).default([]),
  /** On Windows, watch each WSL distribution that is running. */
  wsl: z.boolean().default(true),
  /** Also list the agents that have no pane: `claude -p`, or one in a terminal outside tmux. */
  findHeadless: z.boolean().default(true),
  /** How long after a prompt the model's cache lasts. 0 never shows it as lapsed. */
  cacheMinutes: z.number().min(0).max(1440).default(60),
  groupBy: z.enum(['project', 'session']).default('project'),
  /** Record working and waiting time for the timeline. Turning it off keeps what is recorded. */
  history: z.boolean().default(true),
  /** How long a closed agent keeps its row. */
  keepClosedHours: z.number().min(0).max(MAX_CLOSED_HOURS).default(24),
  ...actionSettings,
  startAtLogin: z.boolean().default(false),
  /** Run by the shell to raise a terminal, in place of Panelight's own ways. */
  raiseCommand: z.string().trim().max(4000).default(''),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingsPatch = Patch<Settings>;
export type KindSettings = z.infer<typeof kindSettingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

/** In force while the person's own are unknown: they show, record, send and delete the least. */
export const PRIVATE_SETTINGS: Settings = settingsSchema.parse({
  privacy: true,
  history: false,
  findHeadless: false,
  keepClosedHours: MAX_CLOSED_HOURS,
  shortcut: '',
  popoverShortcut: '',
  actions: { mergeRequests: false, saved: [] },
});

/** The first fault in a value, with its place: `alerts.digest: expected boolean…`. */
export function describeFault(error: z.ZodError): string {
  const [issue] = error.issues;
  if (issue === undefined) return error.message;
  const message = issue.code === 'invalid_key' ? issue.issues[0]?.message : issue.message;
  return issue.path.length === 0 ? `${message}` : `${issue.path.join('.')}: ${message}`;
}
