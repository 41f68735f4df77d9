import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, type Kind } from '../kind';
import { BAD_REQUEST, NO_CREDIT, RATE_LIMIT } from './failures';

export const kimi: Kind = {
  id: 'kimi',
  package: '@moonshot-ai/kimi-code',
  version: '2.1.0',
  node: 22,
  command: 'kimi',
  setup: (url) => ({
    env: {
      KIMI_MODEL_PROVIDER_TYPE: 'openai',
      KIMI_MODEL_BASE_URL: `${url}/v1`,
      KIMI_MODEL_API_KEY: KEY,
      KIMI_MODEL_NAME: 'coder',
      KIMI_CODE_NO_AUTO_UPDATE: '1',
      KIMI_DISABLE_TELEMETRY: '1',
    },
  }),
  startup: [{ name: 'trust', shows: 'Trust this folder?', keys: ['Enter'] }],
  ready: 'context:',
  shell: {
    call: { name: 'Bash', input: { command: LONG_COMMAND, description: 'Run the tests' } },
    asks: { shows: 'Approve once', keys: ['1'] },
  },
  deny: { keys: ['Escape'], endsTurn: false },
  interrupt: ['Escape'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ root }) => ({
        name: 'Write',
        input: { path: join(root, 'outside/cart.js'), content: 'export const total = 0;\n' },
      }),
      shows: 'Approve once',
      keys: ['1'],
    },

    {
      name: 'question',
      call: () => ({ name: 'AskUserQuestion', input: { questions: [QUESTION] } }),
      shows: '↵ choose',
      keys: ['1', { shows: 'Ready to submit' }, '1'],
    },
  ],
  plan: {
    first: { name: 'EnterPlanMode', input: {} },
    file: (request) => /\.kimi-code\/[\w/-]+\/plans\/[\w-]+\.md/.exec(request)?.[0],
    call: () => ({ name: 'ExitPlanMode', input: {} }),
    shows: '1. Approve',
    keys: ['1'],
  },
  retry: { failure: RATE_LIMIT, shows: 'Retrying (' },
  errors: [
    { name: 'quota', failure: NO_CREDIT, shows: NO_CREDIT.message },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  quit: '/exit',
};
