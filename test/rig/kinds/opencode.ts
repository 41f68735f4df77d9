import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, type Kind } from '../kind';
import { toolDialog } from '../scenes';
import type { Stage } from '../stage';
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
  permission: { edit: 'ask', bash: 'ask' },
});

const PERMISSION = { shows: 'Permission required', keys: ['Enter'] };

async function plan(stage: Stage): Promise<void> {
  await stage.press(['Tab', { shows: 'Plan · Coder' }]);
  const call = () => ({ name: 'plan_exit', input: {} });
  await toolDialog({ name: 'plan', call, shows: 'esc dismiss', keys: ['1'] })(stage);
}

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
  interrupt: ['Escape', { shows: 'again to' }, 'Escape'],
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
  scenes: [plan],
  quit: '/exit',
};
