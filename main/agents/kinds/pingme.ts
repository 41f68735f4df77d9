import type { Definition } from '../definition';
import { claudeScreen } from './claude/screen';
import { codexScreen } from './codex/screen';
import { grokScreen } from './grok';

/** A bridge to Slack, which shows the screen of the agent that it wraps. */
export const pingme: Definition = {
  id: 'pingme',
  label: 'PingMe',
  verification: { level: 'docs' },
  process: { names: ['pingme', 'cli-bridge'], notAgent: 'daemon' },
  detectors: [claudeScreen, codexScreen, grokScreen],
};
