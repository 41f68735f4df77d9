import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, type Kind } from '../kind';
import { BAD_REQUEST, NO_CREDIT } from './failures';

const SIGN_IN =
  'cline auth --provider openai-compatible --apikey $KEY --modelid coder --baseurl $URL';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

export const cline: Kind = {
  id: 'cline',
  package: 'cline',
  version: '3.0.76',
  command: `${SIGN_IN}; cline --auto-approve false`,
  setup: async (url) => ({
    env: {
      KEY,
      URL: `${url}/v1`,
      // On its usual port, it would find the hub daemon of whoever runs the rig.
      CLINE_HUB_PORT: String(await freePort()),
      CLINE_NO_AUTO_UPDATE: '1',
      CLINE_DISABLE_CLINE_PASS_NOTICE: '1',
      CLINE_TELEMETRY_DISABLED: '1',
    },
  }),
  ready: 'What can I do for you?',
  shell: {
    call: { name: 'run_commands', input: { commands: [LONG_COMMAND] } },
    asks: { shows: '[y] Approve', keys: ['y'] },
  },
  deny: { keys: ['n'], endsTurn: false },
  interrupt: ['Escape'],
  hidesInterruption: true,
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'editor',
        input: { path: join(project, 'cart.js'), new_text: 'export const total = 0;\n' },
      }),
      shows: '[y] Approve',
      keys: ['y'],
    },

    {
      name: 'question',
      call: () => ({
        name: 'ask_question',
        input: { question: QUESTION.question, options: QUESTION.options.map(({ label }) => label) },
      }),
      shows: 'Floats',
      keys: ['Enter'],
    },
  ],
  errors: [
    { name: 'quota', failure: NO_CREDIT, shows: NO_CREDIT.message },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  quit: '/quit',
};
