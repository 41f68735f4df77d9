// What a terminal itself can do: select a tab, and say which one has the keyboard.
import { basename } from 'node:path';
import type { TerminalClient } from '../types';
import { kittyTab } from './kitty';
import { ghosttyTab, gnomeTerminalTab, konsoleTab } from './on-the-bus';
import type { Surroundings, Tab } from './tab';
import { warpTab } from './warp';
import { weztermTab } from './wezterm';

export type { Tab } from './tab';

/** By executable, because the variables alone may be handed down from another terminal. */
const BY_PROGRAM: [RegExp, (around: Surroundings) => Tab | null][] = [
  [/kitty/, kittyTab],
  [/wezterm/, weztermTab],
  [/gnome-terminal/, gnomeTerminalTab],
  [/konsole/, konsoleTab],
  [/ghostty/, ghosttyTab],
  [/warp|^(stable|preview)$/, warpTab],
];

export function tabOf(around: Surroundings): Tab | null {
  return BY_PROGRAM.find(([name]) => name.test(basename(around.program)))?.[1](around) ?? null;
}

/** A client of the terminal in front. It is `sure` if no other window or tab could hide it. */
export interface Candidate {
  client: TerminalClient;
  sure: boolean;
}

export async function whichIsFocused(
  candidates: Candidate[],
  tabAround: (client: TerminalClient) => Promise<Tab | null>,
): Promise<TerminalClient | 'none' | 'unknown'> {
  if (candidates.length === 1 && candidates[0]?.sure) return candidates[0].client;
  const answers = await Promise.all(
    candidates.map(async ({ client }) => (await tabAround(client))?.isFocused()),
  );
  const [focused, another] = candidates.filter((_, index) => answers[index] === true);
  if (focused && !another) return focused.client;
  return answers.every((answer) => answer === false) ? 'none' : 'unknown';
}
