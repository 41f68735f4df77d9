import { execa } from 'execa';
import { expect, test } from 'vitest';
import { planOf } from '../../main/actions/relaunch/plan';
import { grammarOf } from '../../main/agents/launch/grammar';
import { CHECKSUM_FUNCTION, checksumOf } from '../../main/agents/launch/checksum';
import { holdsPrivate, isSafe, lossOf } from '../../main/agents/launch/variables';

test.each([
  '--mcp-config|{"mcpServers":{"c":{"args":["--api-key","hush"]}}}',
  '--mcp-config|{"mcpServers":{"c":{"args":["hush"]}}}',
  '--mcp-config|{"mcpServers":{"c":{"command":"serve --token hush"}}}',
  '--mcp-config|{"mcpServers":{"c":{"url":"https://example.com/mcp?k=hush"}}}',
  '-c|mcp_servers.s.args=["-k", "hush"]',
  '-c|mcp_servers.s.env.A="hush"',
  '-c|mcp_servers.s={env={A="hush"}}',
  '-c|mcp_servers.s.http_headers.X-Id=hush',
  '-c|shell_environment_policy.set.A=hush',
  'docker|run|--env=A=hush',
])('%s is neither stored nor shown', (line) => {
  expect(holdsPrivate('claude', line.split('|'))).toBe(true);
  expect(planOf(line.split('|'), '/', [], []).command).not.toContain('hush');
});

test.each([
  'dotenvx run -f .env.local -- claude',
  'op run --env-file=.env.dev -- claude',
  '-c model_providers.x.env_key=AZURE_KEY',
  '-c model_providers.x.env_http_headers.X-Id=MY_ID',
])('%s holds no secret', (line) => {
  expect(holdsPrivate('claude', line.split(' '))).toBe(false);
});

test.each(['', 'prod', "é 'x'\n", 'x'.repeat(300)])(
  'a shell gets the same checksum (%#)',
  async (value) => {
    const { stdout } = await execa('sh', [
      '-c',
      `${CHECKSUM_FUNCTION}; checksum "$1"`,
      'sh',
      value,
    ]);
    expect(Number(stdout)).toBe(checksumOf(value));
  },
);

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR'],
  ['codex', 'CODEX_HOME'],
  ['copilot', 'COPILOT_HOME'],
  ['gemini', 'GEMINI_CLI_HOME'],
  ['opencode', 'OPENCODE_CONFIG_DIR'],
])('%s keeps %s, asks about its other variables, and has a cautious mode', (kind, name) => {
  expect([isSafe(kind, name), lossOf(kind, `${name}_X`)]).toEqual([true, 'doubtful']);
  expect(grammarOf(kind).cautious?.length).toBeGreaterThan(0);
});
