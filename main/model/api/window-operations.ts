// The operations that only the app has: for its windows, and for unsaved text in them.
import * as z from 'zod';
import { draftsSchema, type Drafts } from '../drafts';
import { SECTION_IDS, type View } from '../ipc';
import { isPlainObject } from '../settings-patch';
import type { SettingsPatch } from '../settings';
import { webAddress } from '../web-address';
import { agent, nothing, operation } from './operation';

const IN_APP = { runsIn: 'app' } as const;
/** A patch has no schema of its own. The settings that result from it are validated instead. */
const settingsPatch = z.custom<SettingsPatch>(isPlainObject);

export const WINDOW_OPERATIONS = {
  getView: operation<View>()(nothing, IN_APP),
  clearNotice: operation()(nothing, IN_APP),
  hidePopover: operation()(nothing, IN_APP),
  resizePopover: operation()(z.strictObject({ height: z.int().min(80).max(2000) }), IN_APP),
  openPreferences: operation()(z.strictObject({ section: z.enum(SECTION_IDS) }).optional(), IN_APP),
  openMergeRequest: operation()(agent, IN_APP),
  /** Opens a link from an agent's text in the browser. */
  openLink: operation()(
    z.strictObject({
      url: z
        .string()
        .max(8192)
        .refine((url) => webAddress(url) === url, 'Only an http or https address can be opened.'),
    }),
    IN_APP,
  ),
  startDemo: operation()(nothing, IN_APP),
  stopDemo: operation()(nothing, IN_APP),
  revealSettingsFile: operation()(nothing, IN_APP),
  revealLog: operation()(nothing, IN_APP),
  testNotification: operation()(nothing, IN_APP),
  quit: operation()(nothing, IN_APP),
  saveSettings: operation()(settingsPatch, IN_APP),
  /** What was typed in the preferences and not yet saved, by the name of its field or form. */
  getUnsaved: operation<Record<string, string>>()(nothing, IN_APP),
  /**
   * A null `text` discards the entry. `patch` is saved if the window closes before the next call.
   */
  keepUnsaved: operation()(
    z.strictObject({
      name: z.string().max(200),
      text: z.string().nullable(),
      patch: settingsPatch.optional(),
    }),
    IN_APP,
  ),
  getDrafts: operation<Drafts | null>()(nothing, IN_APP),
  /** Fails if the drafts could not be written. They then stay in memory until the app quits. */
  saveDrafts: operation()(draftsSchema, IN_APP),
};
