import type { Definition } from '../../definition';
import { chores, r, TURN_HOOKS } from '../common';
import { codexCommandLine } from './command-line';
import { codexControls } from './controls';
import { codexRoles } from './roles';
import { codexScreen } from './screen';

export const codex: Definition = {
  id: 'codex',
  label: 'Codex',
  verification: { level: 'live', version: '0.177.3' },
  process: {
    names: ['codex', 'codex-raw'],
    packages: ['@openai/codex'],
    notAgent: '(?:app|mcp|exec)-server|responses-api-proxy|proto$',
    chores: [
      chores(
        'archive|completion|debug|delete|doctor|features|help|login|logout|mcp|migrate-[a-z-]+|plugin|queue|remote-control|sandbox|unarchive|update',
      ),
      r`(?:apply|a) \S+$`,
      '(?:sandbox|debug) (?:linux|macos|windows|landlock|seatbelt)',
      'cloud (?:apply|diff|list|status)',
    ].join('|'),
  },
  detectors: [codexScreen],
  controls: codexControls,
  commandLine: codexCommandLine,
  variables: { safe: ['CODEX_HOME', 'CODEX_SQLITE_HOME'], own: /^(?:CODEX|OPENAI)_/ },
  roles: codexRoles,
  hooks: {
    file: { folderVariable: 'CODEX_HOME', defaultFolder: '.codex', name: 'hooks.json' },
    events: [...TURN_HOOKS, ['Interrupt', 'interrupted']],
    afterInstall:
      'Codex will ask you to review the hooks when it next starts. They run once you trust them.',
  },
  conversationVariable: 'CODEX_THREAD_ID',
  daemonArgument: 'app-server',
  loadRecords: async () => (await import('./records')).codexRecords,
};
