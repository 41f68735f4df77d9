// What passes between the pages and the main process.
import type { OperationName, Outcome, Payload, Reply } from './api';
import type { Board } from './board';
import type { KindSummary } from './definition';
import type { Settings } from './settings';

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
  /** Why the settings file is broken, or null. While it is broken, nothing can be saved. */
  settingsFault: string | null;
  /**
   * False if the file is broken and there is no last good copy. The most private settings then
   * apply.
   */
  settingsKnown: boolean;
  kinds: KindSummary[];
  demo: boolean;
  platform: 'darwin' | 'linux' | 'win32';
  homeDirectory: string;
  version: string;
  /** A failure to show, such as a jump that raised nothing. Cleared by `clearNotice`. */
  notice: string | null;
  /** The section that the preferences window should open. It is set in one pushed view only. */
  turnTo?: SectionId;
}

/** What the preload script puts at `window.panelight`. */
export interface Bridge {
  request<Name extends OperationName>(
    name: Name,
    payload: Payload<Name>,
  ): Promise<Outcome<Reply<Name>>>;
  /**
   * Each returns the function that stops listening. A `View` comes as JSON, since the context bridge
   * copies an object field by field, which is slow with hundreds of agents.
   */
  onView(listener: (json: string) => void): () => void;
  onShown(listener: () => void): () => void;
}
