import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, TICKET, TICKETS, type Kind } from '../kind';
import { BAD_REQUEST, NO_CREDIT, RATE_LIMIT } from './failures';

export const opencodeConfig = (url: string) => ({
  autoupdate: false,
  share: 'disabled',
  model: 'mock/coder',
  small_model: 'mock/coder',
  enabled_providers: ['mock'],
  provider: {
    mock: {
      npm: '@ai-sdk/openai-compatible',
      name: 'Mock',
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { coder: { name: 'Coder', reasoning: true, tool_call: true } },
    },
  },
  mcp: { tickets: { type: 'local', command: [TICKETS.command, ...TICKETS.args] } },
  permission: { edit: 'ask', bash: 'ask', 'tickets_*': 'ask' },
});

const PERMISSION = { shows: 'Permission required', keys: ['Enter'] };

export const opencode: Kind = {
  id: 'opencode',
  package: 'opencode-ai',
  version: '1.19.5',
  command: 'opencode',
  setup: (url) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_EXPERIMENTAL_PLAN_MODE: '1' },
    files: { '.config/opencode/opencode.json': opencodeConfig(url) },
  }),
  ready: 'Build · Coder',
  shell: {
    call: { name: 'bash', input: { command: LONG_COMMAND, description: 'Run the tests' } },
    asks: PERMISSION,
  },
  deny: { keys: ['Escape'], endsTurn: true },
  interrupt: ['Escape', { shows: 'again' }, 'Escape'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'write',
        input: { filePath: join(project, 'cart.js'), content: 'export const total = 0;\n' },
      }),
      ...PERMISSION,
    },
    {
      name: 'permission-read',
      call: ({ root }) => ({ name: 'read', input: { filePath: join(root, 'outside/prices.txt') } }),
      ...PERMISSION,
    },
    {
      name: 'permission-mcp',
      call: () => ({ name: 'tickets_create_ticket', input: TICKET }),
      ...PERMISSION,
    },
    {
      name: 'question',
      call: () => ({ name: 'question', input: { questions: [QUESTION] } }),
      shows: 'esc dismiss',
      keys: ['1'],
    },
  ],
  retry: { failure: RATE_LIMIT, shows: 'retrying' },
  errors: [
    { name: 'quota', failure: NO_CREDIT, shows: NO_CREDIT.message },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  plan: {
    mode: ['Tab', { shows: 'Plan · Coder' }],
    call: () => ({ name: 'plan_exit', input: {} }),
    shows: 'esc dismiss',
    keys: ['1'],
  },
  quit: '/exit',
  resume: '--continue',
};
