import { join } from 'node:path';
import { KEY, LONG_COMMAND, QUESTION, TICKET, TICKETS, type Kind } from '../kind';
import { TITLE } from '../mock/model';
import { BAD_REQUEST, RATE_LIMIT } from './failures';

const CONFIG = { hasCompletedOnboarding: true, mcpServers: { tickets: TICKETS } };
const load = (tool: string) => ({ name: 'ToolSearch', input: { query: `select:${tool}` } });

export const claude: Kind = {
  id: 'claude',
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  command: 'claude --permission-mode default',
  setup: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    files: { '.claude.json': CONFIG },
  }),
  asides: [{ when: /SUGGESTION MODE/, answer: '' }, { answer: JSON.stringify({ title: TITLE }) }],
  startup: [
    { name: 'trust', shows: 'I trust this folder', keys: ['Down', { shows: '❯ Yes' }, 'Enter'] },
    { name: 'api-key', shows: 'use this API key?', keys: ['Up', { shows: '❯ Yes' }, 'Enter'] },
  ],
  ready: 'manual mode on',
  shell: {
    call: { name: 'Bash', input: { command: LONG_COMMAND, description: 'Run the tests' } },
    asks: { shows: 'tab to amend', keys: ['1'] },
  },
  deny: { keys: ['Escape'], endsTurn: true },
  interrupt: ['Escape'],
  dialogs: [
    {
      name: 'permission-write',
      call: ({ project }) => ({
        name: 'Write',
        input: { file_path: join(project, 'cart.js'), content: 'export const total = 0;\n' },
      }),
      shows: 'tab to amend',
      keys: ['1'],
    },
    {
      name: 'permission-read',
      call: ({ root }) => ({
        name: 'Read',
        input: { file_path: join(root, 'outside/prices.txt') },
      }),
      shows: '1. Yes',
      keys: ['1'],
    },
    {
      name: 'permission-mcp',
      first: load('mcp__tickets__create_ticket'),
      call: () => ({ name: 'mcp__tickets__create_ticket', input: TICKET }),
      shows: '1. Yes',
      keys: ['1'],
    },
    {
      name: 'question',
      call: () => ({
        name: 'AskUserQuestion',
        input: { questions: [{ ...QUESTION, multiSelect: false }] },
      }),
      shows: 'enter to select',
      keys: ['1'],
    },
  ],
  retry: { failure: RATE_LIMIT, shows: 'retrying in' },
  errors: [
    {
      name: 'quota',
      failure: { ...BAD_REQUEST, message: 'You have reached your specified API usage limits.' },
      shows: 'API usage limits',
    },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  plan: {
    mode: ['BTab', { shows: 'accept edits on' }, 'BTab', { shows: 'plan mode on' }],
    first: load('ExitPlanMode'),
    file: (request) => /\.claude\/plans\/[\w-]+\.md/.exec(request)?.[0],
    call: () => ({ name: 'ExitPlanMode', input: {} }),
    shows: 'Yes, manually approve edits',
    keys: ['2'],
  },
  quit: '/exit',
  resume: '--continue',
};

/** With its start-up dialogs answered beforehand: a key that comes too early can end it. */
export function trustingClaude(...folders: string[]): Kind {
  const config = {
    ...CONFIG,
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: Object.fromEntries(folders.map((one) => [one, { hasTrustDialogAccepted: true }])),
  };
  return {
    ...claude,
    startup: [],
    setup: async (url) => ({ ...(await claude.setup(url)), files: { '.claude.json': config } }),
  };
}
