import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, type Kind } from '../kind';
import { BAD_REQUEST, NO_CREDIT, RATE_LIMIT } from './failures';

const config = (url: string) => `
[cli]
auto_update = false

[models]
default = "coder"

[model.coder]
model = "coder"
name = "Coder"
base_url = "${url}/v1"
api_key = "${KEY}"
api_backend = "chat_completions"
context_window = 128000
`;

export const grok: Kind = {
  id: 'grok',
  package: '@xai-official/grok',
  version: '1.0.41',
  command: 'grok',
  setup: (url) => ({ files: { '.grok/config.toml': config(url) } }),
  asides: [{ when: /generating the session title/, answer: 'Fix cart totals' }],
  ready: 'Coder',
  shell: {
    call: {
      name: 'run_terminal_command',
      input: { command: LONG_COMMAND, description: 'Run the tests' },
    },
    asks: { shows: 'No, reject', keys: ['3'] },
  },
  deny: { keys: ['4'], endsTurn: true },
  interrupt: ['C-c'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'write',
        input: { file_path: join(project, 'cart.js'), content: 'export const total = 0;\n' },
      }),
      shows: 'No, reject',
      keys: ['3'],
    },

    {
      name: 'question',
      call: () => ({ name: 'ask_user_question', input: { questions: [QUESTION] } }),
      shows: 'Round at the end',
      keys: ['1'],
    },
  ],
  retry: { failure: RATE_LIMIT, shows: 'Retrying' },
  errors: [
    { name: 'quota', failure: NO_CREDIT, shows: 'Buy more credits', keys: ['X'] },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  quit: '/quit',
};
