import { KEY, LONG_COMMAND, PLAN, QUESTION, TICKET, TICKETS, type Kind } from '../kind';
import { TITLE } from '../mock/model';
import { toolDialog } from '../scenes';
import type { Stage } from '../stage';
import { BAD_REQUEST, NO_QUOTA, SERVER_FAULT } from './failures';

const config = (url: string) => `
model = "gpt-5.5"
model_provider = "mock"
sandbox_mode = "read-only"
check_for_update_on_startup = false

[model_providers.mock]
name = "Mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
request_max_retries = 0

[mcp_servers.tickets]
command = "${TICKETS.command}"
args = ${JSON.stringify(TICKETS.args)}
`;

const PATCH = '*** Begin Patch\n*** Add File: cart.js\n+export const total = 0;\n*** End Patch\n';

// Codex asks questions only in plan mode.
async function planMode(stage: Stage): Promise<void> {
  await stage.press(['BTab', { shows: 'Plan mode' }]);
  await toolDialog({
    name: 'question',
    call: () => ({ name: 'request_user_input', input: { questions: [{ id: 'q', ...QUESTION }] } }),
    shows: 'to submit answer',
    keys: ['1'],
  })(stage);

  (await stage.prompt('plan the rounding')).finish(`<proposed_plan>\n${PLAN}</proposed_plan>`);
  const dialog = { shows: 'Implement this plan?', keys: ['1'] };
  await stage.pane.waitFor(dialog.shows);
  await stage.expect('plan', 'blocked', 'The mock proposed a plan, and no key has been sent.');
  await stage.answer(dialog);
  await stage.finish(await stage.model.next(), 'The plan is carried out.');
  await stage.expect('after-plan', 'done', 'The mock ended the turn.');
}

export const codex: Kind = {
  id: 'codex',
  package: '@openai/codex',
  version: '0.177.3',
  command: 'codex',
  setup: (url) => ({ env: { MOCK_API_KEY: KEY }, files: { '.codex/config.toml': config(url) } }),
  asides: [{ when: /"format":\{.*"title"/, answer: JSON.stringify({ title: TITLE }) }],
  startup: [
    { name: 'trust', shows: 'Trust this folder?', keys: ['Enter'] },
    { name: 'model', shows: 'Use existing model', keys: ['Down', { shows: '› 2.' }, 'Enter'] },
  ],
  ready: 'GPT-5.5 default',
  shell: {
    call: {
      name: 'exec_command',
      input: {
        cmd: LONG_COMMAND,
        yield_time_ms: 30_000,
        sandbox_permissions: 'require_escalated',
        justification: 'May I run the tests outside the sandbox?',
      },
    },
    asks: { shows: 'Yes, proceed (y)', keys: ['y'] },
  },
  deny: { keys: ['Escape'], endsTurn: true },
  interrupt: ['Escape'],
  dialogs: [
    {
      name: 'permission-patch',
      call: () => ({ name: 'apply_patch', input: PATCH }),
      shows: 'Yes, proceed (y)',
      keys: ['y'],
    },
    {
      name: 'permission-mcp',
      call: () => ({ name: 'create_ticket', namespace: 'mcp__tickets', input: TICKET }),
      shows: 'Always allow',
      keys: ['1'],
    },
  ],
  retry: { failure: SERVER_FAULT, shows: 'Reconnecting... 2/5', times: 2 },
  errors: [
    { name: 'quota', failure: NO_QUOTA, shows: 'Quota exceeded' },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  scenes: [planMode],
  quit: '/quit',
  resume: 'resume --last',
};
