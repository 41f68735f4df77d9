import type { Kind } from '../kind';
import { opencode, opencodeConfig } from './opencode';

/** Kilo is built on opencode, and has its tools and most of its dialogs. */
export const kilo: Kind = {
  ...opencode,
  id: 'kilo',
  package: '@kilocode/cli',
  version: '7.7.7',
  command: 'kilo',
  setup: (url) => ({
    env: { KILO_DISABLE_MODELS_FETCH: '1', KILO_TELEMETRY_LEVEL: 'off' },
    files: { '.config/kilo/kilo.json': opencodeConfig(url) },
  }),
  ready: 'Code · Coder',
  deny: { keys: ['Escape', { shows: 'Reject permission' }, 'Enter'], endsTurn: true },
  plan: undefined,
};
