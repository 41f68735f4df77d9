// What only the app can do: its windows, and what is typed in them.
import * as z from 'zod';
import { draftsSchema, type Drafts } from '../drafts';
import { SECTION_IDS, type View } from '../ipc';
import { isPlain } from '../patch';
import type { SettingsPatch } from '../settings';
import { agent, nothing, operation } from './operation';

const IN_APP = { runsIn: 'app' } as const;
/** It is checked by what it makes of the file. */
const settingsPatch = z.custom<SettingsPatch>(isPlain);

export const WINDOW_OPERATIONS = {
  getView: operation<View>()(nothing, IN_APP),
  clearNotice: operation()(nothing, IN_APP),
  hidePopover: operation()(nothing, IN_APP),
  resizePopover: operation()(z.strictObject({ height: z.int().min(80).max(2000) }), IN_APP),
  openPreferences: operation()(z.strictObject({ section: z.enum(SECTION_IDS) }).optional(), IN_APP),
  openMergeRequest: operation()(agent, IN_APP),
  startDemo: operation()(nothing, IN_APP),
  stopDemo: operation()(nothing, IN_APP),
  revealSettingsFile: operation()(nothing, IN_APP),
  revealLog: operation()(nothing, IN_APP),
  testNotification: operation()(nothing, IN_APP),
  quit: operation()(nothing, IN_APP),
  saveSettings: operation()(settingsPatch, IN_APP),
  /** What was typed in the preferences and not yet saved, by the name of its field or form. */
  getUnsaved: operation<Record<string, string>>()(nothing, IN_APP),
  /** A null `text` forgets it. `patch` is saved if the window closes before the next call. */
  keepUnsaved: operation()(
    z.strictObject({
      name: z.string().max(200),
      text: z.string().nullable(),
      patch: settingsPatch.optional(),
    }),
    IN_APP,
  ),
  getDrafts: operation<Drafts | null>()(nothing, IN_APP),
  /** Fails if they could not be written. They then last until the app ends. */
  saveDrafts: operation()(draftsSchema, IN_APP),
};
