// Selects a tab, and finds the focused one, through each terminal's own interface.
import { basename } from 'node:path';
import type { TerminalClient } from '../types';
import { ghosttyTab } from './ghostty';
import { gnomeTerminalTab } from './gnome-terminal';
import { kittyTab } from './kitty';
import { konsoleTab } from './konsole';
import type { TabContext, Tab } from './tab';
import { warpTab } from './warp';
import { weztermTab } from './wezterm';

export type { Tab } from './tab';

/** Matched by executable, because a variable may be inherited from another terminal. */
const BY_PROGRAM: [RegExp, (context: TabContext) => Tab | null][] = [
  [/kitty/, kittyTab],
  [/wezterm/, weztermTab],
  [/gnome-terminal/, gnomeTerminalTab],
  [/konsole/, konsoleTab],
  [/ghostty/, ghosttyTab],
  [/warp|^(stable|preview)$/, warpTab],
];

export function tabOf(context: TabContext): Tab | null {
  return BY_PROGRAM.find(([name]) => name.test(basename(context.program)))?.[1](context) ?? null;
}

/** A client of the terminal in front. */
export interface Candidate {
  client: TerminalClient;
  /** No other window or tab of that terminal could hide it. */
  isOnlyTab: boolean;
}

export async function whichIsFocused(
  candidates: Candidate[],
  tabOfClient: (client: TerminalClient) => Promise<Tab | null>,
): Promise<TerminalClient | 'none' | 'unknown'> {
  if (candidates.length === 1 && candidates[0]?.isOnlyTab) return candidates[0].client;
  const answers = await Promise.all(
    candidates.map(
      async ({ client }) => client.hasFocus ?? (await tabOfClient(client))?.isFocused(),
    ),
  );
  const [focused, another] = candidates.filter((_, index) => answers[index] === true);
  if (focused && !another) return focused.client;
  return answers.every((answer) => answer === false) ? 'none' : 'unknown';
}
