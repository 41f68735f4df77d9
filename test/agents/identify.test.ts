import { describe, expect, test } from 'vitest';
import { identify, identifyByScreen, isRelay, resolveKinds } from '../../main/agents';
import { KINDS, screenOf } from './corpus';
import { pane, run, sample } from './screens';

const kindOf = (root, kinds = KINDS) => identify(root, kinds)?.kind.id ?? null;

test.each([
  ['claude --resume abc', 'claude'],
  ['claude update the docs', 'claude'],
  ['claude auth is broken', 'claude'],
  ['claude update package.json', 'claude'],
  ['claude -w auth', 'claude'],
  ['claude --name doctor', 'claude'],
  ['codex delete the old files', 'codex'],
  ['codex -p debug', 'codex'],
  ['gemini help', 'gemini'],
  ['opencode --agent debug', 'opencode'],
  ['/home/dev/.local/share/claude/versions/2.1.34', 'claude'],
  ['2.1.267', 'claude'],
  ['/nix/store/abc/bin/.claude-unwrapped', 'claude'],
  ['.claude-code-wrapped', 'claude'],
  ['node /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js', 'claude'],
  ['npx -y @anthropic-ai/claude-code@latest', 'claude'],
  ['/bin/sh /home/dev/bin/claude', 'claude'],
  ['codex-aarch64-a', 'codex'],
  ['codex resume --last', 'codex'],
  ['node /usr/bin/npx @openai/codex', 'codex'],
  ['pnpm dlx @openai/codex', 'codex'],
  ['node --max-old-space-size=8192 /usr/local/bin/gemini --yolo', 'gemini'],
  ['node -r preload.js /usr/local/bin/gemini', 'gemini'],
  ['opencode.exe', 'opencode'],
  ['.opencode-wrapp', 'opencode'],
  ['bunx opencode-ai', 'opencode'],
  ['grok-1.0.30-mac', 'grok'],
  ['pingme grok', 'pingme'],
  ['bun /home/dev/.bun/bin/omp', 'omp'],
  ['bun run /x/node_modules/@oh-my-pi/pi-coding-agent/src/cli.ts', 'omp'],
  ['node /x/node_modules/@mariozechner/pi-coding-agent/dist/cli.js', 'pi'],
  ['node /x/node_modules/@qwen-code/qwen-code/dist/index.js', 'qwen'],
  ['node /home/dev/.local/share/cursor-agent/versions/2026.06.15/index.js', 'cursor'],
  ['/x/venv/bin/python3.12 /home/dev/.local/bin/hermes', 'hermes'],
  ['python -m aider', 'aider'],
  ['uvx --from aider-chat aider', 'aider'],
  ['uv tool run --python 3.12 aider-chat==0.86', 'aider'],
  ['goose session', 'goose'],
  ['cursor-agent update the docs', 'cursor'],
  ['cursor-agent resume', 'cursor'],
  ['amp threads continue', 'amp'],
  ['droid update the docs', 'droid'],
  ['kiro-cli chat', 'kiro'],
  ['kiro-cli --agent setup', 'kiro'],
  ['aider --model sonnet', 'aider'],
  ['pi install the new parser', 'pi'],
  ['codex apply the same fix', 'codex'],
  ['claude config is broken', 'claude'],
  ['claude --name mcp add tests', 'claude'],
  ['claude --debug api', 'claude'],
])('%s is %s', (command, kind) => {
  expect(kindOf(pane(run(command)))).toBe(kind);
  expect(kindOf(run(command))).toBe(kind);
});

test.each([
  'vim claude.md',
  'vim claude',
  'tail -f codex.log',
  'man claude',
  'less /usr/lib/node_modules/@openai/codex/README.md',
  'git commit -m claude',
  'python pi.py',
  'node build.js codex',
  'node -e codex',
  'bash -c claude',
  'npm install -g @openai/codex',
  'npx prettier claude',
  'claude-monitor',
  '/opt/tool/1.2.3',
  'claude mcp serve',
  'claude --debug mcp serve',
  'claude --version',
  'claude -h',
  'claude auth login',
  'claude auth login --console',
  'claude install 2.1.300',
  'claude plugin marketplace add acme/tools',
  'claude mcp add tickets -- node tickets.mjs',
  'claude upgrade',
  'codex update',
  'codex login --device-auth',
  'codex -c model=x features list',
  'codex completion zsh',
  'npx @openai/codex doctor',
  'gemini extensions link .',
  'gemini --list-sessions',
  'opencode providers login',
  'opencode models openai',
  'grok login',
  'copilot update',
  'qwen auth',
  'cursor-agent login',
  'cursor-agent update',
  'cursor-agent /x/cursor-agent/versions/1/index.js login',
  'cursor-agent --use-system-ca /x/cursor-agent/versions/1/index.js status',
  'amp login',
  'amp update',
  'amp threads list',
  'droid update',
  'kiro-cli login',
  'goose configure',
  'goose update',
  'goose session list',
  'aider --upgrade',
  'aider --list-models gpt',
  'pi install x',
  'pi install npm:x -l',
  'pi update',
  'omp update',
  'crush update-providers',
  'hermes setup',
  'kimi upgrade',
  'agy update',
  'devin auth login',
  'qodercli update',
  'maki auth login',
  'codex sandbox linux ls',
  'codex apply abc',
  'claude config list',
  'claude --debug mcp list',
  'opencode --print-logs upgrade',
  'claude.exe daemon run',
  'codex app-server',
  'codex -c model=x app-server --listen unix://',
  'node /usr/bin/codex mcp-server',
  'gemini --experimental-acp',
  'opencode serve',
  'goose -dir migrations up',
  'copilot svc deploy',
  'cline --cline-hub-daemon --port 25463',
])('%s is no agent', (command) => {
  expect(kindOf(pane(run(command)))).toBeNull();
});

test('a prompt in one argument is no chore, whatever its words', () => {
  expect(kindOf(pane(run(['claude', 'update config'])))).toBe('claude');
});

describe('in a tree', () => {
  test('a link is followed to the program', () => {
    const executable = '/home/dev/.local/share/claude/versions/2.1.34 (deleted)';
    expect(kindOf(pane(run('cc', { executable })))).toBe('claude');
  });

  test('a launcher that has retitled itself is read', () => {
    expect(kindOf(pane(run(['npm exec @openai/codex', ''], { name: 'npm exec @opena' })))).toBe(
      'codex',
    );
  });

  test('a wrapper script is looked through', () => {
    const agent = run('claude');
    expect(identify(pane(run('bash start.sh', {}, agent)), KINDS)?.process).toBe(agent);
  });

  test('a sandbox may give the agent a session of its own', () => {
    const inner = run('bwrap', { foreground: false }, run('codex', { foreground: false }));
    expect(kindOf(pane(run('bwrap --new-session codex', {}, inner)))).toBe('codex');
  });

  test('an agent that another launched does not take its row', () => {
    const outer = run('claude', {}, run('bash -c x', {}, run('codex exec fix')));
    expect(identify(pane(outer), KINDS)?.process).toBe(outer);
  });

  test('what a server starts is no agent', () => {
    expect(kindOf(pane(run('codex app-server', {}, run('claude'))))).toBeNull();
  });

  test('what an editor starts is no agent', () => {
    expect(kindOf(pane(run('nvim', {}, run('copilot'))))).toBeNull();
  });

  test('a suspended job and a background job are passed over', () => {
    const suspended = run('claude', { stopped: true, foreground: false });
    expect(kindOf(pane(suspended))).toBeNull();
    expect(kindOf(pane(run('claude', { foreground: false })))).toBeNull();
    expect(kindOf(pane(suspended, run('codex')))).toBe('codex');
  });
});

describe("the user's kinds", () => {
  const kinds = resolveKinds({
    build: { processNames: ['make', 'train.py'] },
    terminal: { processNames: ['bash'] },
    codex: { enabled: false },
  });

  test('match a program or a script', () => {
    expect(kindOf(pane(run('make all')), kinds)).toBe('build');
    expect(kindOf(pane(run('python3 jobs/train.py')), kinds)).toBe('build');
  });

  test('a watched shell stays through its jobs, and gives way to an agent', () => {
    expect(kindOf(pane(), kinds)).toBe('terminal');
    expect(kindOf(pane(run('sleep 9')), kinds)).toBe('terminal');
    expect(kindOf(pane(run('claude')), kinds)).toBe('claude');
  });

  test('a kind that is switched off is not found', () => {
    expect(kindOf(run('codex'), kinds)).toBeNull();
  });
});

describe('a relay', () => {
  test.each([
    'ssh box',
    'mosh-client 10.0.0.1 60001',
    'docker exec -it c bash',
    'docker compose run dev',
    'podman run -it image',
    'kubectl -n dev exec -it pod -- sh',
  ])('is %s', (command) => {
    const relay = run(command);
    expect(isRelay(pane(relay))).toBe(relay);
    expect(kindOf(pane(run(`${command} claude`)))).toBeNull();
  });

  test.each([
    run('docker logs -f c'),
    run('vim ssh'),
    run('git push', {}, run('ssh host git-receive-pack')),
    run('ssh -N box', { foreground: false }),
    run('ssh box', { stopped: true }),
  ])('is not $argv', (process) => {
    expect(isRelay(pane(process))).toBeNull();
  });

  test.each(['dev@box:~/shop$ ', '[dev@box shop]$ ls', 'bash-5.2$ ', 'box% ', '➜  shop', '$ '])(
    'that shows the prompt %j under an agent’s last screen has no agent',
    (prompt) => {
      for (const name of ['claude/thinking', 'codex/approval-command', 'opencode/thinking']) {
        const live = screenOf(sample(`${name}.80x24`));
        const text = `${live.text.trimEnd()}\n${prompt}`;
        expect(identifyByScreen(live, KINDS)?.id).toBe(name.split('/')[0]);
        expect(identifyByScreen({ ...live, text }, KINDS)).toBeNull();
      }
    },
  );

  test('that shows another program under an agent’s old title has no agent', () => {
    const text = 'compiling module 1\ncompiling module 2\n';
    for (const title of ['✳ demo', '[ ! ] Action Required | shop', '✦  Working… (shop)']) {
      expect(identifyByScreen({ text, title }, KINDS)).toBeNull();
    }
  });
});
