import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, type Kind } from '../kind';
import { BAD_REQUEST, NO_CREDIT, SERVER_FAULT } from './failures';

export const copilot: Kind = {
  id: 'copilot',
  package: '@github/copilot',
  version: '1.0.102',
  command: 'copilot',
  setup: (url) => ({
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'coder',
      COPILOT_OFFLINE: 'true',
    },
  }),
  startup: [{ name: 'trust', shows: 'remember this folder', keys: ['2'] }],
  ready: 'Manual Approval',
  shell: {
    call: {
      name: 'bash',
      input: { command: LONG_COMMAND, description: 'Run the tests', initial_wait: 120 },
    },
    asks: { shows: 'Do you want to run this command?', keys: ['1'] },
  },
  deny: { keys: ['Escape'], endsTurn: true },
  interrupt: ['C-c'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'create',
        input: { path: join(project, 'cart.js'), file_text: 'export const total = 0;\n' },
      }),
      shows: 'enter to select',
      keys: ['1'],
    },

    {
      name: 'question',
      call: () => ({
        name: 'ask_user',
        input: {
          message: QUESTION.question,
          requestedSchema: {
            properties: {
              storage: {
                type: 'string',
                title: QUESTION.header,
                enum: QUESTION.options.map(({ label }) => label),
              },
            },
          },
        },
      }),
      shows: 'Floats',
      keys: ['Enter'],
    },
  ],
  retry: { failure: SERVER_FAULT, shows: 'Retrying...', times: 2 },
  errors: [
    { name: 'quota', failure: NO_CREDIT, shows: NO_CREDIT.message },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  quit: '/exit',
};
