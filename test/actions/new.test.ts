import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isRunning } from '../../main/platform/is-running';
import { until } from '../support/until';
import { useActionStage } from './support';

const TRUST = { command: 'Trust this folder?', options: ['No, exit', 'Yes'], numbered: false };

async function setUp(quirks = {}) {
  const stage = useActionStage();
  // tmux would expand the `#{}`, and a shell the rest.
  const parent = join(stage.dir, "it's #{host} $HOME");
  const repo = await stage.repository("it's #{host} $HOME/shop");
  const agent = stage.standIn(quirks);
  stage.configure({ actions: { commands: { claude: agent.command } } });
  return {
    stage,
    parent,
    repo,
    agent,
    start: (...args: string[]) => stage.cli(['new', ...args], { cwd: repo }),
    leftovers: async () => ({
      branches: await stage.sh(repo, "git branch --format='%(refname:short)'"),
      folders: await stage.sh(parent, 'ls'),
      sessions: await stage.tmux('list-sessions', '-F', '#{session_name}').catch(() => ''),
    }),
  };
}

test('an issue gets a worktree, its submodules, a session and an agent at work', async () => {
  const { stage, parent, repo, agent, start } = await setUp();
  const library = await stage.repository('library');
  await stage.sh(repo, `git submodule -q add ${library} library && git commit -qm Library`);
  const issue = {
    number: 7,
    title: 'Gift wrap: $(now)!',
    body: 'Red.\r\n',
    labels: [{ name: 'enhancement' }],
  };
  stage.tool(
    'gh',
    `#!/bin/sh\n[ "$1 $2 $3" = 'issue view 7' ] && printf %s '${JSON.stringify(issue)}'`,
  );

  const { stdout, stderr } = await start('7', '--json');
  const worktree = join(parent, 'gift-wrap-now');
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'done',
    branch: 'feature/gift-wrap-now',
    worktree,
  });
  expect(stderr).toContain('✓ Fetch submodules');
  expect(existsSync(join(worktree, 'library/README.md'))).toBe(true);
  expect(agent.submitted()).toEqual([expect.stringContaining('#7: Gift wrap: $(now)!\n\nRed.')]);
  expect((await stage.status()).agents).toMatchObject([
    { state: 'working', cwd: worktree, bypass: false, tmux: { session: 'gift-wrap-now' } },
  ]);
  const other = await stage.agent();
  expect((await stage.cli(['send', other.pane, 'finish issue 7'])).stderr).toContain('names #7');
});

test('Ctrl-C ends a set-up command, with all that it has started', async () => {
  const { stage, repo, start, leftovers } = await setUp();
  const setup = 'sleep 600 & echo $! >~/pid.new; mv ~/pid.new ~/pid; wait';
  stage.configure({ actions: { repositories: [{ path: repo, setup }] } });
  const before = await leftovers();
  const running = start('Mend it');
  await until('the set-up', () => existsSync(join(stage.dir, 'pid')));
  running.kill('SIGINT');
  expect((await running).stderr).toContain('It was cancelled.');
  const pid = Number(readFileSync(join(stage.dir, 'pid'), 'utf8'));
  await until('its child to end', () => !isRunning(pid));
  expect(await leftovers()).toEqual(before);
});

test('a wait after new knows that a quick turn is done, with no app to see it end', async () => {
  const { stage, start } = await setUp({ replies: true });
  await start('Look around', '--here', '--name', 'look');
  const waited = await stage.cli(['wait', 'look', '--for', 'done', '--timeout', '20']);
  expect(waited).toMatchObject({ exitCode: 0, stdout: 'done' });
});

test('a branch that exists is reused, and bypass is added only when asked for', async () => {
  const { stage, parent, repo, start } = await setUp();
  await stage.sh(repo, 'git checkout -qb fix/mend-it && git commit -qm Half --allow-empty');
  await stage.sh(repo, 'git checkout -q main');
  expect((await start('Mend it', '--bypass')).exitCode).toBe(0);
  expect(await stage.sh(join(parent, 'mend-it'), 'git log -1 --format=%s')).toBe('Half');
  expect((await stage.status()).agents).toMatchObject([{ bypass: true }]);
});

test('--name and --base set the worktree up, with the files and the command from the settings', async () => {
  const { stage, parent, repo, agent, start, leftovers } = await setUp();
  await stage.sh(
    repo,
    `printf '.env*\\nlocal/\\nmade\\n' >.gitignore && git add . && git commit -qm Ignore && git tag v1
    git commit -qm Later --allow-empty; mkdir local; ln -s "$PWD" ~/link
    echo secret | tee .env .env.test 'local/a b' local/other untracked`,
  );
  const configure = (setup: string) => {
    const copy = ['.env*', 'local/a*', 'untracked', 'absent'];
    const repositories = [{ path: '~/link', copy, setup }];
    stage.configure({ actions: { commands: { claude: agent.command }, repositories } });
  };
  configure('touch made; echo No network; exit 7');
  const before = await leftovers();
  for (const [args, reason] of [
    [['--name', '../up'], /A name has/],
    [['--base', 'nowhere'], /names no commit/],
    [['--base', 'v1', '--here'], /cannot be used with/],
    [[], /status 7.*\n.*No network/],
  ] as const) {
    expect((await start('Mend it', ...args)).stderr).toMatch(reason);
  }
  expect(await leftovers()).toEqual(before);

  configure('cp .env made');
  const { stdout, stderr } = await start('Mend it', '--name', 'cart', '--base', 'v1');
  expect(stdout, stderr).toContain('Copy ignored files: 3 files');
  const found =
    'git log -1 --format=%s; git branch --show-current; LC_ALL=C grep -rl secret * .env*';
  expect((await stage.sh(join(parent, 'cart'), found)).split('\n')).toEqual([
    'Ignore',
    'fix/cart',
    'local/a b',
    'made',
    '.env',
    '.env.test',
  ]);
});

test('--here makes only a session, and does not ask for a commit', async () => {
  const { agent, start, leftovers } = await setUp();
  const before = await leftovers();
  expect((await start('Mend it', '--here')).exitCode).toBe(0);
  expect(await leftovers()).toEqual({ ...before, sessions: 'mend-it' });
  expect(agent.submitted()).toEqual(['Mend it']);
});

test('a trust dialog is left to the person, and the task follows it', async () => {
  const { stage, agent, start } = await setUp({ dialogs: [TRUST] });
  const running = start('Mend it');
  let progress = '';
  running.stdout.on('data', (text) => (progress += text));
  await until('the question to be passed on', () => progress.includes('Trust this folder?'));
  expect(agent.stdin()).toBe('');
  await stage.tmux('send-keys', '-t', '=mend-it:', 'Down', 'Enter');
  expect((await running).exitCode).toBe(0);
  expect(agent.submitted()).toEqual([expect.stringMatching(/^Mend it\n/)]);
});

test('a trust dialog that comes only after the paste gets no Enter, and the task goes in once', async () => {
  const { stage, agent, start } = await setUp({ dialogOnPaste: TRUST });
  const running = start('Mend it');
  let progress = '';
  running.stdout.on('data', (text) => (progress += text));
  await until('the question to be passed on', () => progress.includes('Trust this folder?'));
  expect(agent.chosen()).toEqual([]);
  await stage.tmux('send-keys', '-t', '=mend-it:', 'Down', 'Enter');
  expect((await running).exitCode).toBe(0);
  expect(agent.submitted()).toHaveLength(1);
  expect(agent.stdin().match(/Mend it/g)).toHaveLength(1);
});

test('a name that is taken stops it before anything is made', async () => {
  const { stage, parent, start, leftovers } = await setUp();
  await stage.open(['cat'], { session: 'one' });
  await stage.sh(parent, 'mkdir two');
  const before = await leftovers();
  for (const name of ['one', 'two']) {
    const { exitCode, stderr } = await start(name);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('already exists')]);
  }
  expect(await leftovers()).toEqual(before);
});

test('an agent that exits is shown, and only what the run made is undone', async () => {
  const { stage, repo, start, leftovers } = await setUp();
  stage.configure({ actions: { commands: { claude: "sh -c 'echo No licence; exit 3'" } } });
  await stage.sh(repo, 'git branch fix/old');
  const before = await leftovers();
  for (const name of ['old', 'fresh']) {
    const { exitCode, stderr } = await start(name);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('| No licence')]);
  }
  expect(await leftovers()).toEqual(before);
});

test('a submodule that cannot be fetched undoes the worktree', async () => {
  const { stage, repo, start, leftovers } = await setUp();
  const library = await stage.repository('library');
  await stage.sh(
    repo,
    `git submodule -q add ${library} lib && git commit -qm Lib && rm -r ${library}`,
  );
  const before = await leftovers();
  expect((await start('Mend it')).stderr).toContain('git submodule failed');
  expect(await leftovers()).toEqual(before);
});

test('Ctrl-C before an agent runs undoes the run, but for what somebody has touched', async () => {
  const { stage, parent, repo, start, leftovers } = await setUp();
  stage.configure({ actions: { commands: { claude: 'sleep 600' } } });
  await stage.sh(repo, 'echo .env >.gitignore && git add -A && git commit -qm Ignore');
  for (const name of ['untouched', 'ignored', 'window']) {
    const running = start(name);
    let progress = '';
    running.stdout.on('data', (text) => (progress += text));
    await until('the wait', () => progress.split('…').length > 2);
    if (name === 'ignored') writeFileSync(join(parent, name, '.env'), 'Mine.');
    if (name === 'window') await stage.tmux('new-window', '-t', '=window:', 'cat', '-');
    running.kill('SIGINT');
    expect((await running).exitCode).toBe(1);
  }
  expect(await leftovers()).toEqual({
    branches: 'fix/ignored\nfix/window\nmain',
    folders: 'ignored\nshop\nwindow',
    sessions: 'window',
  });
  expect(await stage.tmux('list-panes', '-a', '-F', '#{pane_current_command}')).toBe('cat');
});

test('once the agent has run, Ctrl-C keeps everything, and the task too', async () => {
  const { stage, start, leftovers } = await setUp({ dialogs: [TRUST] });
  const running = start('Mend it');
  let progress = '';
  running.stdout.on('data', (text) => (progress += text));
  await until('the question to be passed on', () => progress.includes('Trust this folder?'));
  running.kill('SIGINT');
  const { exitCode, stderr } = await running;
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('not delivered')]);
  expect(await leftovers()).toMatchObject({ folders: 'mend-it\nshop', sessions: 'mend-it' });
  expect(readFileSync(join(stage.home, 'unsent.txt'), 'utf8')).toMatch(/^Mend it\n/);
  expect(await stage.tmux('show', '-p', '-t', '=mend-it:')).not.toContain('remain-on-exit');
});

test('a task that does not go in leaves the agent running', async () => {
  const { stage, start } = await setUp({ dropsPastes: 99 });
  const { exitCode, stderr } = await start('Mend it');
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('not delivered')]);
  expect((await stage.status()).agents).toMatchObject([{ tmux: { session: 'mend-it' } }]);
});

test('in a submodule, the worktree goes beside that, and never inside .git', async () => {
  const { stage, repo, start } = await setUp();
  const library = await stage.repository('library');
  await stage.sh(repo, `git submodule -q add ${library} lib && git commit -qm Lib`);
  const { stdout } = await start('Mend it', '--repo', 'lib', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ status: 'done', worktree: join(repo, 'mend-it') });
  await stage.sh(repo, `git clone -q --bare ${library} .git/inner`);
  expect((await start('Other', '--repo', '.git/inner')).stderr).toContain('inside .git');
});

test('it names what is wrong with the kind, the folder or the issue', async () => {
  const { stage, start } = await setUp();
  stage.tool('gh', '#!/bin/sh\necho "Could not resolve to an issue" >&2; exit 1');
  expect((await start('x', '--kind', 'nope')).stderr).toContain('no kind "nope"');
  expect((await start('x', '--repo', stage.folder('plain'))).stderr).toContain('git repository');
  expect((await start('9')).stderr).toContain('Could not resolve to an issue');
});
