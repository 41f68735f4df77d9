import type { Definition } from '../definition';
import { r } from './common';
import { opencodeCommandLine } from './opencode/command-line';
import { opencodeControls } from './opencode/controls';
import { opencodeScreen } from './opencode/screen';

/** A fork of opencode, with the same interface. */
export const kilo: Definition = {
  id: 'kilo',
  label: 'Kilo Code',
  verification: { level: 'live', version: '7.7.7' },
  process: {
    names: ['kilo', 'kilo-code', 'kilocode'],
    packages: ['@kilocode/cli'],
    notAgent: 'serve|web|acp',
    chores:
      'agent|auth|completion|db|debug|export|github|import|mcp|models|plug(?:in)?|session|stats|uninstall|upgrade|config|console|daemon|help|profile|roll-call|worktree',
  },
  detectors: [
    {
      ...opencodeScreen,
      layout: { ...opencodeScreen.layout, sidebar: r`.{60,}(?=• Kilo \d)` },
      signature: [
        ...(opencodeScreen.signature ?? []).filter(({ region }) => region !== 'title'),
        { region: 'title', pattern: '^Kilo' },
      ],
      title: { region: 'title', pattern: '^Kilo CLI \\| (.+)' },
    },
  ],
  controls: { ...opencodeControls, bypass: undefined },
  commandLine: { ...opencodeCommandLine, modes: undefined },
};
