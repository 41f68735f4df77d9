import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, TICKET, TICKETS, type Kind } from '../kind';
import { writeFiles } from '../scratch';
import type { Stage } from '../stage';
import { BAD_REQUEST } from './failures';

const PERMISSION = { shows: 'Allow once', keys: ['1'] };

const DAILY_QUOTA = {
  '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
  violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
};

async function askingCommand(stage: Stage): Promise<void> {
  await writeFiles(stage.scratch.project, { 'setup.sh': "printf 'Replace it? (y/N) '; read a\n" });
  const call = { name: 'run_shell_command', input: { command: 'sh setup.sh' } };
  (await stage.prompt('run the set-up')).call(call);
  await stage.pane.waitFor(PERMISSION.shows);
  await stage.expect('permission-set-up', 'blocked', 'The command has not been allowed yet.');
  await stage.answer(PERMISSION);
  await stage.pane.waitFor('Shell awaiting input');
  await stage.expect('command-asks', 'blocked', 'A command waits in read for a yes or no.');
  await stage.press(['Tab', { shows: 'to unfocus' }, 'y', 'Enter']);
  await stage.finish(await stage.model.next(), 'It is set up.');
  await stage.expect('after-command-asks', 'done', 'The mock ended the turn.');
}

export const gemini: Kind = {
  id: 'gemini',
  package: '@google/gemini-cli',
  version: '0.72.0',
  command: 'gemini',
  setup: (url) => ({
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
    files: {
      '.gemini/settings.json': {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        mcpServers: { tickets: TICKETS },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      },
    },
  }),
  asides: [{ answer: JSON.stringify({ complexity_reasoning: 'Simple.', complexity_score: 10 }) }],
  startup: [{ name: 'trust', shows: '1. Trust folder', keys: ['1'] }],
  ready: 'Type your message',
  shell: {
    call: { name: 'run_shell_command', input: { command: LONG_COMMAND } },
    asks: PERMISSION,
  },
  deny: { keys: ['Escape'], endsTurn: true },
  interrupt: ['Escape'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'write_file',
        input: { file_path: join(project, 'cart.js'), content: 'export const total = 0;\n' },
      }),
      ...PERMISSION,
    },
    {
      name: 'permission-mcp',
      call: () => ({ name: 'mcp_tickets_create_ticket', input: TICKET }),
      ...PERMISSION,
    },
    {
      name: 'question',
      call: () => ({ name: 'ask_user', input: { questions: [{ ...QUESTION, type: 'choice' }] } }),
      shows: 'Enter to select',
      keys: ['1'],
    },
  ],
  plan: {
    mode: ['BTab', { shows: 'auto-accept edits' }, 'BTab', { shows: 'Shift+Tab to manual' }],
    file: (request) => /\.gemini\/tmp\/[\w/-]+\/plans/.exec(request)?.[0].concat('/rounding.md'),
    call: () => ({ name: 'exit_plan_mode', input: { plan_filename: 'rounding.md' } }),
    shows: 'Yes, manually accept edits',
    keys: ['2'],
  },
  retry: {
    failure: { status: 503, code: 'UNAVAILABLE', message: 'The model is overloaded.' },
    shows: 'a bit longer',
  },
  errors: [
    {
      name: 'request',
      failure: { ...BAD_REQUEST, code: 'INVALID_ARGUMENT' },
      shows: BAD_REQUEST.message,
    },
    {
      name: 'quota',
      failure: {
        status: 429,
        code: 'RESOURCE_EXHAUSTED',
        message: 'You exceeded your current quota.',
        details: [DAILY_QUOTA],
      },
      shows: 'Keep trying',
      keys: ['2'],
      thenShows: '[API Error: You have exhausted',
    },
  ],
  scenes: [askingCommand],
  quit: '/quit',
  resume: '--resume latest',
};
