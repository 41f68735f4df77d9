import { mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BLOCKED, FAILED, FINISHED, recorded, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

describe('finding agents', () => {
  it('lists each kind in a detached session, with the fields that the board promises', async () => {
    const stage = useStage();
    mkdirSync(join(stage.dir, 'shop/.git'), { recursive: true });
    const cwd = stage.folder('shop/web');
    const claude = await stage.agent({ session: 'shop', name: 'checkout', cwd, shows: BLOCKED });
    await stage.agent({ program: 'codex', shows: recorded('codex/thinking') });
    await stage.agent({ program: 'gemini', shows: recorded('gemini/finished-turn') });
    await stage.agent({ program: 'opencode', shows: recorded('opencode/error-400') });
    await stage.agent({ program: 'vim', shows: BLOCKED });

    const board = await stage.status();
    expect(board.agents.map(({ kind, state }) => `${kind} ${state}`)).toEqual([
      'codex working',
      'gemini idle',
      'opencode error',
      'claude blocked',
    ]);
    expect(board).toMatchObject({ version: 1, worst: 'blocked', problems: [], pause: null });
    expect(board.queue).toEqual([board.agents[3].id, board.agents[2].id]);
    expect(board.agents[3]).toMatchObject({
      name: 'checkout',
      host: 'local',
      muted: false,
      seen: false,
      cwd,
      project: join(stage.dir, 'shop'),
      pid: claude.pid,
      conversation: null,
      lastPromptAt: null,
      parent: null,
      tmux: { session: 'shop', window: 0, pane: claude.pane },
      question: { text: 'Run the database migration\nnpm run migrate' },
    });
    expect(board.agents[3].question.options[0]).toEqual({ label: 'Yes', effect: 'allow' });
  });

  it('sees through a versioned binary, a nix wrapper, a node script and a shell', async () => {
    const stage = useStage();
    symlinkSync(stage.program('claude/versions/2.1.34'), join(stage.folder('links'), 'claude'));
    writeFileSync(join(stage.folder('npm'), 'gemini'), 'setInterval(() => {}, 1e6)');
    await stage.open(['sh', '-c', `${stage.dir}/links/claude 999; true`]);
    await stage.open(['bash', '-c', `exec -a /x/bin/codex ${stage.program('.codex-wrapped')} 999`]);
    await stage.open([process.execPath, join(stage.dir, 'npm/gemini')]);
    await expect
      .poll(async () => (await stage.status()).agents.map(({ kind }) => kind))
      .toEqual(['claude', 'codex', 'gemini']);
  });

  it('knows an agent behind ssh by its screen, until a prompt takes its place', async () => {
    const stage = useStage();
    const remote = await stage.agent({ program: 'ssh', shows: BLOCKED });
    const watch = await stage.watch();
    await watch.reaches(remote, 'blocked');
    expect(watch.agentIn(remote)).toMatchObject({ kind: 'claude', state: 'blocked', pid: null });
    remote.paint({ title: 'box', screen: `${WORKING.screen.trimEnd()}\nKilled\ndev@box:~$ ` });
    await watch.reaches(remote, 'error');
    await stage.cli(['dismiss', remote.pane]);
    await watch.reaches(remote, 'closed');
  });

  it('reads a pane as the kind that it is pinned to, until the pin is taken away', async () => {
    const stage = useStage();
    const hidden = await stage.agent({ program: 'wrapper', shows: BLOCKED });
    expect((await stage.status()).agents).toEqual([]);
    await stage.cli(['pin', hidden.pane, 'claude']);
    expect((await stage.status()).agents).toMatchObject([{ kind: 'claude', state: 'blocked' }]);
    await stage.cli(['pin', hidden.pane, 'auto']);
    expect((await stage.status()).agents).toEqual([]);
  });

  it('gives a pane of grouped sessions one row', async () => {
    const stage = useStage();
    await stage.agent({ session: 'a' });
    await stage.tmux('new-session', '-d', '-t', 'a', '-s', 'b');
    expect((await stage.status()).agents).toHaveLength(1);
  });

  it('keeps names and paths whole, with no locale', async () => {
    const stage = useStage();
    const cwd = stage.folder('tab\there\nnext #{pid} 日本;.x');
    await stage.agent({ session: 'é $HOME', name: '<b>#(touch x)', cwd });
    const [agent] = (await stage.status()).agents;
    expect(agent).toMatchObject({ state: 'working', name: '<b>#(touch x)', cwd });
    expect(agent.tmux.session).toMatch(/^é \\*\$HOME$/);
  });

  it('drops a suspended agent, and takes it up again', async () => {
    const stage = useStage();
    const shell = await stage.open(['bash', '--norc', '-i']);
    const watch = await stage.watch();
    await stage.tmux('send-keys', '-t', shell.pane, `${stage.program('claude')} 999`, 'Enter');
    const { id } = await until('the agent', () => watch.agentIn(shell));
    await stage.tmux('send-keys', '-t', shell.pane, 'C-z');
    await watch.reaches(shell, 'closed');
    await stage.tmux('send-keys', '-t', shell.pane, 'fg', 'Enter');
    await watch.reaches(shell, 'unknown');
    shell.paint(BLOCKED);
    await watch.reaches(shell, 'blocked');
    expect(watch.board().agents.map((agent) => agent.id)).toEqual([id]);
  });
});

describe('following an agent', () => {
  it('goes through a turn, and keeps @agent-state in step until it quits', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    const plain = await stage.open(['sleep', '999']);
    await stage.tmux('set', '-p', '-t', plain.pane, '@agent-state', 'theirs');
    const watch = await stage.watch();
    for (const [picture, state, option] of [
      [WORKING, 'working', 'working'],
      [BLOCKED, 'blocked', 'action'],
      [WORKING, 'working', 'working'],
      [FINISHED, 'done', 'idle'],
      [FAILED, 'error', 'action'],
    ] as const) {
      agent.paint(picture);
      await watch.reaches(agent, state);
      await expect.poll(() => stage.format(agent.pane, '#{@agent-state}')).toBe(option);
    }
    expect(await watch.stop('SIGINT')).toBe(0);
    expect(await stage.tmux('show-options', '-p', '-t', agent.pane)).toBe('');
    expect(await stage.format(plain.pane, '#{@agent-state}')).toBe('theirs');
  });

  it('holds a finished turn as done, for status too, until the person visits it', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999']);
    const agent = await stage.agent();
    const client = await stage.attach('main');
    const watch = await stage.watch();
    await watch.reaches(agent, 'working');
    agent.paint(FINISHED);
    await watch.reaches(agent, 'done');
    await expect.poll(async () => (await stage.status()).agents[0].state).toBe('done');
    await client.press('C-b', 'n');
    await watch.reaches(agent, 'idle');
    expect(watch.board().queue).toEqual([]);
  });

  it('does not count a pane behind a zoom as seen', async () => {
    const stage = useStage();
    const front = await stage.open(['sleep', '999']);
    const client = await stage.attach('main');
    const behind = await stage.agent({ beside: front.pane });
    await stage.tmux('resize-pane', '-Z', '-t', front.pane);
    const watch = await stage.watch();
    behind.paint(FAILED);
    await watch.reaches(behind, 'error');
    expect((await stage.status()).agents[0]).toMatchObject({ state: 'error', seen: false });
    await client.press('C-b', 'z');
    await expect.poll(() => watch.board()).toMatchObject({ worst: null, queue: [] });
    expect(watch.agentIn(behind)).toMatchObject({ state: 'error', seen: true });
  });

  it('calls an agent stuck when nothing but its timer moves', async () => {
    const stage = useStage();
    stage.configure({ stuckAfterMinutes: 0.02 });
    const agent = await stage.agent();
    const watch = await stage.watch();
    let seconds = 6;
    await until('a stall', () => {
      agent.paint({ ...WORKING, screen: WORKING.screen.replace('6s', `${++seconds % 60}s`) });
      return watch.agentIn(agent).state === 'stuck';
    });
    agent.paint(recorded('claude/long-tool-run'));
    await watch.reaches(agent, 'working');
  });

  it('shows an agent that died in a kept pane as failed, and one that left as closed', async () => {
    const stage = useStage();
    const [crashed, left] = [await stage.agent(), await stage.agent({ shows: FINISHED })];
    await stage.open(['sleep', '999']);
    await stage.tmux('set', '-p', '-t', crashed.pane, 'remain-on-exit', 'on');
    const watch = await stage.watch();
    await watch.reaches(crashed, 'working');
    await watch.reaches(left, 'idle');
    process.kill(crashed.pid, 'SIGKILL');
    process.kill(left.pid);
    await watch.reaches(crashed, 'error');
    await watch.reaches(left, 'closed');
    expect(watch.agentIn(crashed).reason).toMatch(/^Killed by signal/);
  });

  it('names the kind whose screens match no rule, and never shows it green', async () => {
    const stage = useStage();
    const shows = { title: '', screen: 'A wholly new design\nwith nothing familiar' };
    await stage.agent({ program: 'claude/versions/9.9.9', shows });
    const board = await stage.status();
    expect(board.worst).toBe('unknown');
    expect(board.problems).toMatchObject([{ code: 'rules-outdated' }]);
    expect(board.problems[0].message).toMatch(/Claude Code 9\.9\.9; .*last verified with \d+\./);
  });
});

it('gives the status on a Node that cannot require a module, as 22.0 cannot', async () => {
  const stage = useStage({ NODE_OPTIONS: '--no-experimental-require-module' });
  await stage.agent({ shows: BLOCKED });
  expect(await stage.status()).toMatchObject({ worst: 'blocked', problems: [] });
});

describe('side effects', () => {
  it('attaches nothing, and writes nothing while nothing changes', async () => {
    const stage = useStage();
    stage.configure({ pollIntervalMs: 250 });
    const agent = await stage.agent({ shows: BLOCKED });
    const worker = await stage.agent();
    for (const hook of ['client-attached', 'client-session-changed', 'pane-focus-in']) {
      await stage.tmux('set-hook', '-g', hook, `set-buffer -a -b fired ${hook}`);
    }
    await stage.tmux('set-hook', '-g', 'after-list-panes', 'set-buffer -a -b sweeps x');
    const sweeps = async () => (await stage.tmux('show-buffer', '-b', 'sweeps')).length;
    const watch = await stage.watch('--markers', '--status-right', '--jump-keys');
    await until('the first sweeps', async () => (await sweeps()) > 4);
    for (const hook of ['after-set-option', 'after-bind-key', 'after-unbind-key']) {
      await stage.tmux('set-hook', '-g', hook, `set-buffer -a -b fired ${hook}`);
    }
    const stamps = () =>
      ['.', ...readdirSync(stage.home, { recursive: true, encoding: 'utf8' })].map(
        (file) => statSync(join(stage.home, file)).ctimeMs,
      );
    const [before, from, printed] = [stamps(), await sweeps(), watch.boards.length];

    let tokens = 0;
    await until('many more sweeps', async () => {
      // A counter that runs is no change of state.
      worker.paint({ ...WORKING, screen: WORKING.screen.replace(/↓ \d+/, `↓ ${++tokens}`) });
      return (await sweeps()) > from + 16;
    });
    expect(await stage.tmux('list-buffers', '-F', '#{buffer_name}')).toBe('sweeps');
    expect(await stage.format(agent.pane, '#{session_attached} #{@agent-state}')).toBe('0 action');
    expect(stamps()).toEqual(before);
    expect(watch.boards).toHaveLength(printed);
  });
});
