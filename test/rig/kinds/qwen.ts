import { join } from 'node:path';
import { KEY, LONG_COMMAND, PLAN, QUESTION, type Kind } from '../kind';
import { BAD_REQUEST, NO_CREDIT, RATE_LIMIT } from './failures';

export const qwen: Kind = {
  id: 'qwen',
  package: '@qwen-code/qwen-code',
  version: '0.24.4',
  node: 22,
  command: 'qwen --approval-mode default',
  setup: (url) => ({
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: 'coder' },
    files: {
      '.qwen/settings.json': {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'openai' }, folderTrust: { enabled: true } },
        memory: { enableManagedAutoMemory: false },
        tools: { useRipgrep: false },
        ui: { enableFollowupSuggestions: false },
      },
    },
  }),
  startup: [{ name: 'trust', shows: 'Trust parent folder', keys: ['1'] }],
  ready: 'Type your message',
  shell: {
    call: {
      name: 'run_shell_command',
      input: { command: LONG_COMMAND, description: 'Run the tests' },
    },
    asks: { shows: 'Yes, allow once', keys: ['1'] },
  },
  deny: { keys: ['Escape'], endsTurn: true },
  // Esc puts the prompt back in the input box.
  interrupt: ['Escape', { shows: 'Request cancelled' }, 'C-u'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'write_file',
        input: { file_path: join(project, 'cart.js'), content: 'export const total = 0;\n' },
      }),
      shows: 'Yes, allow once',
      keys: ['1'],
    },

    {
      name: 'question',
      call: () => ({ name: 'ask_user_question', input: { questions: [QUESTION] } }),
      shows: 'Round at the end',
      keys: ['Enter'],
    },
  ],
  plan: {
    first: { name: 'enter_plan_mode', input: { userRequested: true } },
    call: () => ({ name: 'exit_plan_mode', input: { plan: PLAN } }),
    shows: 'keep planning',
    keys: ['Enter'],
  },
  // It shows nothing until it has made some 25 attempts.
  retry: { failure: { ...RATE_LIMIT, retryAfterSeconds: 1 }, shows: 'Retrying in' },
  errors: [
    { name: 'quota', failure: NO_CREDIT, shows: NO_CREDIT.message },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  quit: '/quit',
};
