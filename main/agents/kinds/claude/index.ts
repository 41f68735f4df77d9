import type { Definition } from '../../definition';
import { chores, r, TURN_HOOKS } from '../common';
import { CHANNEL_SCRIPT } from './channel-script';
import { claudeCommandLine } from './command-line';
import { claudeControls } from './controls';
import { claudeRoles } from './roles';
import { claudeScreen } from './screen';

export const claude: Definition = {
  id: 'claude',
  label: 'Claude Code',
  verification: { level: 'live', version: '2.1.358' },
  process: {
    names: ['claude', 'claude-code'],
    packages: ['@anthropic-ai/claude-code'],
    path: r`(?:claude/versions/|^(?:\./)?)\d+\.\d+\.\d+$`,
    notAgent: r`mcp serve|daemon (?:run|start|stop|status)|bg-\S+|--chrome-native-host|--input-format`,
    chores: chores(
      'accept-program|auth|auto-mode|config|doctor|gateway|import|install|kill|logs|mcp|migrate-installer|plugins?|purge|respawn|rm|setup-token|stop|update|upgrade',
    ),
  },
  roles: claudeRoles,
  detectors: [claudeScreen],
  controls: claudeControls,
  commandLine: claudeCommandLine,
  variables: {
    safe: ['CLAUDE_CONFIG_DIR', 'ANTHROPIC_MODEL', 'ANTHROPIC_SMALL_FAST_MODEL'],
    switches:
      /^(?:(?:CLAUDE_CODE_)?DISABLE_\w+|CLAUDE_CODE_(?:USE_\w+|SAFE_MODE|SIMPLE|RESTRICTED|SUBPROCESS_ENV_SCRUB)|ANTHROPIC_DEFAULT_\w+_MODEL)$/,
    own: /^(?:CLAUDE|ANTHROPIC)_/,
  },
  hooks: {
    file: { folderVariable: 'CLAUDE_CONFIG_DIR', defaultFolder: '.claude', name: 'settings.json' },
    events: [
      ...TURN_HOOKS,
      ['PostToolUseFailure', 'working'],
      ['StopFailure', 'error'],
      ['Elicitation', 'blocked'],
      ['ElicitationResult', 'working'],
      // The reminder a minute after a turn. It asks nothing.
      ['Notification', 'idle', 'idle_prompt'],
    ],
    channel: {
      script: CHANNEL_SCRIPT,
      events: [
        ['PermissionRequest', 'ask', 86_400],
        ['Stop', 'stop', 3],
        ['StopFailure', 'stop', 3],
        ['SessionEnd', 'end', 3],
      ],
    },
    afterInstall: 'Agents that are running may need a restart to take up the hooks.',
  },
  conversationVariable: 'CLAUDE_CODE_SESSION_ID',
  loadRecords: async () => (await import('./records')).claudeRecords,
};
