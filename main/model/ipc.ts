// The one contract between the pages and the main process.
import * as z from 'zod';
import { ACTION_REQUESTS, type ActionReplies } from './requests/actions';
import type { Board } from './board';
import { CONVERSATION_REQUESTS, type ConversationReplies } from './requests/conversations';
import { SETUP_REQUESTS, type SetupReplies } from './requests/setup';
import type { KindSummary } from './definition';
import { DRAFT_REQUESTS, type DraftReplies } from './drafts';
import {
  hostNameSchema,
  kindIdSchema,
  kindSettingsSchema,
  type Settings,
  type SettingsPatch,
} from './settings';
import { isPlain } from './patch';
import type { RuleTrial, Verdict } from './verdict';

export const SECTION_IDS = [
  'general',
  'alerts',
  'agents',
  'conversations',
  'actions',
  'hosts',
  'tmux',
  'doctor',
] as const;

/** A section of the preferences window. */
export type SectionId = (typeof SECTION_IDS)[number];

/** All that a page draws. Pushed whole on each change while the page is visible. */
export interface View {
  board: Board;
  settings: Settings;
  settingsFile: string;
  /** Set while the file is broken: nothing can be saved. */
  settingsFault: string | null;
  /** False if the file is broken and no good settings are remembered, so private ones apply. */
  settingsKnown: boolean;
  kinds: KindSummary[];
  demo: boolean;
  platform: 'darwin' | 'linux' | 'win32';
  homeDirectory: string;
  version: string;
  /** A failure to show, such as a jump that raised nothing. Cleared by `clearNotice`. */
  notice: string | null;
  /** Only in the one view that tells the preferences window where to turn. */
  turnTo?: SectionId;
}

/** One open pane, read by rules that are being edited. */
export interface PaneTrial {
  /** Opaque: what `pinPane` takes. */
  pane: string;
  location: string;
  command: string;
  /** The kind that Panelight takes it for now. */
  kind: string | null;
  pinned: boolean;
  screen: string;
  verdict: Verdict;
  tried: RuleTrial[];
}

const nothing = z.undefined();
const agent = z.strictObject({ id: z.string().max(64) });
const minutes = z.number().positive().max(10_080);
/** It is checked by what it makes of the file. */
const settingsPatch = z.custom<SettingsPatch>(isPlain);

export const REQUEST_SCHEMAS = {
  getView: nothing,
  jump: agent,
  setMuted: agent.extend({ muted: z.boolean() }),
  dismiss: agent,
  markUnseen: agent,
  snooze: agent.extend({ minutes }),
  /** `minutes: null` pauses until `unpause`. */
  pause: z.strictObject({ minutes: minutes.nullable() }),
  unpause: nothing,
  clearNotice: nothing,
  hidePopover: nothing,
  resizePopover: z.strictObject({ height: z.number().int().min(80).max(2000) }),
  openPreferences: z.strictObject({ section: z.enum(SECTION_IDS) }).optional(),
  startDemo: nothing,
  stopDemo: nothing,
  revealSettingsFile: nothing,
  quit: nothing,
  saveSettings: settingsPatch,
  /** What was typed in the preferences and not yet saved, by the name of its field or form. */
  getUnsaved: nothing,
  /** A null `text` forgets it. `patch` is saved if the window closes before the next call. */
  keepUnsaved: z.strictObject({
    name: z.string().max(200),
    text: z.string().nullable(),
    patch: settingsPatch.optional(),
  }),
  tryKind: z.strictObject({ id: kindIdSchema, draft: kindSettingsSchema }),
  pinPane: z.strictObject({ pane: z.string().max(5000), kind: kindIdSchema.nullable() }),
  /** The hosts that `~/.ssh/config` names. */
  knownHosts: nothing,
  testHost: z.strictObject({ host: hostNameSchema }),
  ...CONVERSATION_REQUESTS,
  ...ACTION_REQUESTS,
  ...SETUP_REQUESTS,
  ...DRAFT_REQUESTS,
};

export type RequestName = keyof typeof REQUEST_SCHEMAS;
export type Payload<Name extends RequestName> = z.infer<(typeof REQUEST_SCHEMAS)[Name]>;

interface Replies extends ConversationReplies, ActionReplies, SetupReplies, DraftReplies {
  getView: View;
  getUnsaved: Record<string, string>;
  tryKind: PaneTrial[];
  knownHosts: string[];
  /** What was found there, in a sentence. A host that cannot be watched is a failure. */
  testHost: string;
}

export type Reply<Name extends RequestName> = Name extends keyof Replies ? Replies[Name] : void;

/** A refusal or a failure comes back as words for the person, not as an exception. */
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; message: string };

/** What the preload script puts at `window.panelight`. */
export interface Bridge {
  request<Name extends RequestName>(
    name: Name,
    payload: Payload<Name>,
  ): Promise<Outcome<Reply<Name>>>;
  /** Each returns the function that stops listening. */
  onView(listener: (view: View) => void): () => void;
  onShown(listener: () => void): () => void;
}
