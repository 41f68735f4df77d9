import { KEY, LONG_COMMAND, type Kind } from '../kind';
import { BAD_REQUEST, NO_QUOTA, SERVER_FAULT } from './failures';

export const pi: Kind = {
  id: 'pi',
  package: '@earendil-works/pi-coding-agent',
  version: '1.10.0',
  node: 22,
  command: 'pi --model mock/coder',
  setup: (url) => ({
    env: { PI_OFFLINE: '1' },
    files: {
      '.pi/agent/models.json': {
        providers: {
          mock: {
            baseUrl: `${url}/v1`,
            api: 'openai-completions',
            apiKey: KEY,
            models: [{ id: 'coder', reasoning: true }],
          },
        },
      },
      '.pi/agent/settings.json': { retry: { baseDelayMs: 12_000 } },
    },
  }),
  ready: 'coder',
  shell: { call: { name: 'bash', input: { command: LONG_COMMAND } } },
  interrupt: ['Escape'],
  retry: { failure: SERVER_FAULT, shows: 'Retrying (' },
  errors: [
    { name: 'quota', failure: NO_QUOTA, shows: NO_QUOTA.message },
    { name: 'request', failure: BAD_REQUEST, shows: BAD_REQUEST.message },
  ],
  quit: '/quit',
};
