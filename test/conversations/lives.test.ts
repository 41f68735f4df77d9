import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { localHost } from '../../main/hosts/local';
import { projectOf } from '../../main/hosts/project';
import { checkoutReader } from '../../main/repos/checkout';
import { openOneOff } from '../../main/api/one-off';
import { claudeRow, jsonl, said } from '../sources/records';
import { onLinux } from '../support/display';
import { BLOCKED, FINISHED, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';
import { standIn } from './stand-in';

const rowOf = (watch, fits) => until('the row', () => watch.board().agents.find(fits));
const screenOf = async (stage, { pane }) =>
  (await stage.tmux('capture-pane', '-p', '-t', pane)).trimEnd();
const json = async (stage, ...args) => JSON.parse((await stage.cli([...args, '--json'])).stdout);

/** Without /proc the old command is not known exactly, so a resume asks first. */
const CONFIRMED = onLinux ? [] : ['--yes'];

describe("an agent's own status", () => {
  it('decides over the screen, unless its file is stale or half written', async () => {
    const stage = useStage();
    const claude = standIn(stage, 'other');
    const talk = claude.talk(stage.folder('main'), 'hello');
    const env = [`CLAUDE_CONFIG_DIR=${stage.dir}/other`, `TALK=${talk}`, 'STATUS=busy'];
    const pane = await stage.open(['env', ...env, claude.program]);
    pane.paint(FINISHED);
    const explain = () => json(stage, 'explain', pane.pane).catch(String);
    await expect
      .poll(explain)
      .toMatchObject({ state: 'working', screenState: 'idle', decidedBy: 'native' });
    expect((await json(stage, 'show', pane.pane)).tokens).toEqual({
      input: 420,
      cached: 300,
      output: 40,
    });

    for (const spoil of [
      { status: 'napping' },
      { status: 'busy', startedAt: 1 },
      '{"sessionId":"a',
    ]) {
      claude.rewrite(pane.pid, spoil);
      expect(await explain()).toMatchObject({ state: 'idle', decidedBy: 'screen', native: null });
    }
  });

  it('does not take the history of a resumed conversation for a finished turn', async () => {
    const stage = useStage();
    const claude = standIn(stage);
    const talk = claude.talk(stage.folder('main'), 'hello');
    const pane = await stage.open(['env', 'STATUS=busy', claude.program, '--resume', talk]);
    pane.paint(WORKING);
    const watch = await stage.watch();
    await rowOf(watch, (one) => one.conversation === talk && one.state === 'working');
    claude.rewrite(pane.pid, { status: 'idle' });
    pane.paint(FINISHED);
    expect((await rowOf(watch, ({ state }) => state !== 'working')).state).toBe('idle');
  });

  it('can be reported by any script, until the screen overrules it', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: { title: '', screen: 'Nothing familiar' } });
    const watch = await stage.watch();
    await stage.cli(['report', 'blocked', agent.pane, '--reason', 'Needs a key']);
    await watch.reaches(agent, 'blocked');
    expect(watch.agentIn(agent).reason).toBe('Needs a key');
    agent.paint(WORKING);
    await watch.reaches(agent, 'working');
    expect((await json(stage, 'explain', agent.pane)).report).toMatchObject({ overruled: true });
    expect(await stage.cli(['report', 'idle'])).toMatchObject({ exitCode: 1 });
  });
});

describe('a headless agent', () => {
  function run(stage, program, env, args = ['-p', 'go']) {
    const cwd = stage.folder('jobs');
    const child = spawn(program, args, {
      cwd,
      env: { ...stage.env, ...env },
      stdio: 'ignore',
    });
    stage.onEnd(() => child.kill());
    return child;
  }

  it('is listed with its child, who drops what it inherited and rises as an orphan', async () => {
    const stage = useStage();
    const claude = standIn(stage);
    const cwd = stage.folder('jobs');
    const title = { type: 'ai-title', aiTitle: 'Own title' };
    const [TALK, SPAWN] = [claude.talk(cwd, 'parent'), claude.talk(cwd, 'child', title)];
    fs.writeFileSync(join(cwd, 'run.log'), '\x1b[31mone\x1b[0m\r\n10%\r100%\n');
    const env = {
      TALK,
      SPAWN,
      STATUS: 'busy',
      TA_LABEL: 'nightly',
      TA_LOG: 'run.log',
      KEY: 'hush-hush',
    };
    const process1 = run(stage, claude.program, env);
    const watch = await stage.watch();
    expect(watch.board().agents).toEqual([]);

    stage.configure({ findHeadless: true });
    // Either may be listed first, and each row tells of the other.
    await rowOf(watch, (one) => one.conversation === TALK);
    const child = await rowOf(watch, (one) => one.conversation === SPAWN);
    stage.onEnd(() => process.kill(child.pid));
    const parent = await rowOf(watch, (one) => one.conversation === TALK);
    expect(parent).toMatchObject({
      name: 'nightly',
      state: 'working',
      tmux: null,
      subagents: 1,
      project: cwd,
    });
    expect(child).toMatchObject({ name: 'Own title', parent: parent.id, child: true });
    expect((await json(stage, 'show', parent.id, '--tail')).lines).toEqual(['one', '100%']);
    expect((await json(stage, 'show', child.id, '--tail')).lines[0]).toBe('user: child');
    expect((await stage.cli(['focus', parent.id])).stderr).toMatch(/^[^\n]*no pane[^\n]*$/);
    expect(fs.readFileSync(join(stage.home, 'facts.json'), 'utf8')).not.toContain('hush');

    // Claude Code removes its status file when it is told to end.
    fs.rmSync(join(stage.dir, `.claude/sessions/${process1.pid}.json`));
    process1.kill();
    await rowOf(watch, (one) => one.id === parent.id && one.state === 'closed');
    const orphan = { name: 'Own title', parent: null, child: true, state: 'working' };
    expect((await stage.status()).agents.find(({ id }) => id === child.id)).toMatchObject(orphan);
  });

  it('leaves no closed row if it had no prompt, no terminal and no conversation', async () => {
    const stage = useStage();
    const { program } = standIn(stage);
    stage.configure({ findHeadless: true });
    const both = [run(stage, program, {}), run(stage, program, {}, [])];
    const watch = await stage.watch();
    const { id } = await rowOf(watch, ({ pid }) => pid === both[0].pid);
    await rowOf(watch, ({ pid }) => pid === both[1].pid);
    for (const one of both) one.kill();
    await expect.poll(() => watch.board().agents).toMatchObject([{ id, state: 'closed' }]);
  });

  it('that ends on a failed request is an error until seen', async () => {
    const stage = useStage();
    const claude = standIn(stage);
    const failed = { ...claudeRow.reply('e', said('API Error: 400')), isApiErrorMessage: true };
    const TALK = claude.talk(stage.folder('jobs'), 'go', failed);
    stage.configure({ findHeadless: true });
    const running = run(stage, claude.program, { TALK });
    const watch = await stage.watch();
    const { id } = await rowOf(watch, (one) => one.conversation === TALK);
    running.kill();
    await rowOf(
      watch,
      (one) => one.id === id && one.state === 'error' && one.reason === 'API Error: 400',
    );
    await stage.cli(['dismiss', id]);
    await rowOf(watch, (one) => one.id === id && one.state === 'closed');
  });
});

describe('a closed agent', () => {
  it('outlasts the app and tmux, and is resumed in a new server with its label', async () => {
    const stage = useStage();
    const claude = standIn(stage, 'other');
    const cwd = stage.folder("it's #S;");
    const TALK = claude.talk(cwd, 'hello');
    const env = [`CLAUDE_CONFIG_DIR=${stage.dir}/other`, `TALK=${TALK}`];
    await stage.open(['env', ...env, claude.program], { cwd: `${cwd}/` });
    const first = await stage.watch();
    const { id } = await rowOf(first, (one) => one.conversation === TALK);
    expect((await stage.cli(['resume', id, ...CONFIRMED])).stderr).toMatch(/still running/);
    await stage.cli(['label', id, 'Mine']);
    await first.stop();
    await stage.tmux('kill-server');

    const closed = { id, name: 'Mine', state: 'closed', resumable: true };
    await expect.poll(async () => (await stage.status()).agents).toMatchObject([closed]);
    const watch = await stage.watch();
    expect(await stage.cli(['resume', id, ...CONFIRMED])).toMatchObject({
      stdout: '%0',
      exitCode: 0,
    });
    const again = {
      name: 'Mine',
      conversation: TALK,
      cwd,
      closedAt: null,
      tmux: { session: 'main' },
    };
    await expect.poll(() => watch.board().agents).toMatchObject([again]);
  });

  it('is resumed in its old pane only while that is at a prompt', async () => {
    const stage = useStage();
    const claude = standIn(stage);
    const TALK = claude.talk(stage.folder('main'), 'hello');
    const shell = await stage.open(['bash', '--norc', '-i']);
    const type = (...keys) => stage.tmux('send-keys', '-t', shell.pane, ...keys);
    const watch = await stage.watch();
    const end = async () => {
      const { id, pid } = await rowOf(watch, (one) => one.conversation === TALK && one.pid);
      process.kill(pid);
      await rowOf(watch, (one) => one.id === id && one.resumable);
      return id;
    };
    await type(`TALK=${TALK} claude`, 'Enter');
    const first = await end();
    await type('cd /; set -o vi; echo Now $((6 * 7))', 'Enter');
    await until('the prompt', async () => /Now 42\n.*[$#]$/.test(await screenOf(stage, shell)));
    await type('Escape', '0');
    await expect.poll(() => stage.format(shell.pane, '#{pane_current_path}')).toBe('/');
    expect((await stage.cli(['resume', first, ...CONFIRMED])).stdout).toBe(shell.pane);

    const second = await end();
    await type('cat', 'Enter');
    await expect.poll(() => stage.format(shell.pane, '#{pane_current_command}')).toBe('cat');
    expect((await stage.cli(['resume', second, ...CONFIRMED])).stdout).toBe('%1');
    await rowOf(watch, (one) => one.conversation === TALK && one.tmux?.pane === '%1');
  });

  async function closedIn(argv) {
    const stage = useStage();
    const claude = standIn(stage);
    const TALK = claude.talk(stage.folder('main'), 'hello');
    const shell = await stage.open(argv);
    const type = (...keys) => stage.tmux('send-keys', '-t', shell.pane, ...keys);
    const watch = await stage.watch();
    await type(`TALK=${TALK} claude`, 'Enter');
    const { id, pid } = await rowOf(watch, (one) => one.conversation === TALK);
    process.kill(pid);
    await rowOf(watch, (one) => one.id === id && one.resumable);
    const screen = () => screenOf(stage, shell);
    return {
      stage,
      claude,
      shell,
      type,
      screen,
      resume: () => stage.cli(['resume', id, ...CONFIRMED]),
    };
  }

  it.each([
    ['the rest of a command', ['touch ran &&', 'Enter'], /\n>$/],
    ['an answer', ['read -p "Deploy? [Y/n] "; touch ran', 'Enter'], /\nDeploy\? \[Y\/n]$/],
    ['more typing', ['touch ran 100%'], /100%$/],
  ])('sends no key to a shell that waits for %s', async (_, keys, shown) => {
    const { stage, type, screen, resume } = await closedIn(['bash', '--norc', '-i']);
    await type(...keys);
    await expect.poll(screen).toMatch(shown);
    const before = await screen();
    expect((await resume()).stdout).toBe('%1');
    expect(await screen()).toBe(before);
    expect(fs.readdirSync(stage.folder('main'))).not.toContain('ran');
  });

  it('leaves a question from a start-up file to the person, and starts once it is answered', async () => {
    const { stage, shell, resume } = await closedIn(['sh', '-i']);
    await stage.open(['sleep', '999']);
    await stage.tmux('kill-pane', '-t', shell.pane);
    await stage.tmux('set', '-g', 'default-shell', findProgram('bash', stage.env));
    const ask = 'echo >>~/asked; read -p "Update? [Y/n] " a; echo "$a" >>~/answers';
    fs.appendFileSync(join(stage.dir, '.profile'), `\n${ask}\n`);
    const kept = (name) => fs.readFileSync(join(stage.dir, name), 'utf8');
    const resuming = resume();
    await until('the shell to start over', () => kept('asked').length === 2);
    await stage.tmux('send-keys', '-t', '%2', 'n', 'Enter');
    expect(await resuming).toMatchObject({ stdout: '%2', exitCode: 0 });
    expect(kept('answers')).toBe('n\n');

    const { pid, cwd } = (await stage.status()).agents.find(({ tmux }) => tmux.pane === '%2');
    expect(cwd).toBe(stage.folder('main'));
    process.kill(pid);
    await until('a shell in its place', () => kept('asked').length === 3);
  });

  it('is resumed once, where bracketed paste was left on', async () => {
    const { stage, shell, type, screen, resume } = await closedIn(['sh', '-i']);
    await type(String.raw`printf '\033[?2004hNow %s\n' on`, 'Enter');
    await expect.poll(screen).toMatch(/Now on\n.*[$#]$/);
    const results = await Promise.all([resume(), resume(), resume()]);
    expect(results.filter(({ exitCode }) => exitCode === 0)).toMatchObject([
      { stdout: shell.pane },
    ]);
    expect(await stage.tmux('list-panes', '-a', '-F', '#{pane_id}')).toBe(shell.pane);
  });

  it('is not said to be resumed if no agent starts', async () => {
    const { claude, resume } = await closedIn(['sh', '-i']);
    fs.writeFileSync(claude.program, '#!/bin/sh\nsleep 0.5');
    const { exitCode, stderr } = await resume();
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('did not start')]);
  });

  it('is not mistaken for the next agent in its pane, which finds its title there', async () => {
    const stage = useStage();
    const id = '01a2ad0b-b954-7192-bc24-000000000001';
    const rollout = join(stage.folder('.codex/sessions/2026/12/25'), `rollout-x-${id}.jsonl`);
    fs.writeFileSync(rollout, jsonl({ payload: { cwd: stage.folder('main') } }));
    fs.writeFileSync(
      join(stage.dir, '.codex/session_index.jsonl'),
      jsonl({ id, thread_name: 'Fix' }),
    );
    const shell = await stage.open(['sh', '-i']);
    const start = () =>
      stage.tmux('send-keys', '-t', shell.pane, `${stage.program('codex')} 999`, 'Enter');
    const watch = await stage.watch();
    await start();
    shell.paint({ title: 'Fix | main', screen: '' });
    const first = await rowOf(watch, (one) => one.conversation === id);
    process.kill(first.pid, 'SIGKILL');
    await start();
    const next = await rowOf(watch, (one) => one.pid && one.id !== first.id);
    await stage.cli(['label', next.id, 'Next']);
    await rowOf(watch, (one) => one.label);
    expect(watch.board().agents).toMatchObject([
      { conversation: null },
      { id: first.id, resumable: true, label: null },
    ]);
  });

  it('goes when it is forgotten, or old', async () => {
    const stage = useStage();
    const [forgotten, old] = [await stage.agent(), await stage.agent()];
    const watch = await stage.watch();
    await expect.poll(() => watch.board().agents).toHaveLength(2);
    await stage.tmux('kill-server');
    await watch.reaches(old, 'closed');
    expect((await stage.cli(['resume', old.pane, ...CONFIRMED])).stderr).toMatch(/No conversation/);
    await stage.cli(['forget', forgotten.pane]);
    await expect.poll(() => watch.board().agents).toMatchObject([{ tmux: { pane: old.pane } }]);
    stage.configure({ keepClosedHours: 0 });
    await expect.poll(() => watch.board().agents).toEqual([]);
  });
});

it('records work and waiting, until history is cleared and turned off', async () => {
  const stage = useStage();
  const agent = await stage.agent();
  const watch = await stage.watch();
  await watch.reaches(agent, 'working');
  const days = () => fs.readdirSync(join(stage.home, 'history')).filter((name) => /^\d/.test(name));
  const turn = async () => {
    for (const [picture, state] of [
      [BLOCKED, 'blocked'],
      [WORKING, 'working'],
    ]) {
      agent.paint(picture);
      await watch.reaches(agent, state);
    }
  };
  await turn();
  const { lanes, waitingMs } = await json(stage, 'timeline');
  expect(lanes[0].spells.map(({ state }) => state)).toEqual(['working', 'blocked', 'working']);
  expect(waitingMs).toBeGreaterThan(0);
  expect((await stage.cli(['timeline'])).stdout).toMatch(/█.*\n.*waited \d+s for you/);

  stage.configure({ history: false, groupBy: 'session' });
  await until('the settings', () => watch.agentIn(agent).group.path === null);
  await stage.cli(['timeline', '--clear']);
  await turn();
  expect(days()).toEqual([]);
  expect(await json(stage, 'timeline')).toMatchObject({ lanes: [], recording: false });
});

it('previews a pane as styled runs of text', async () => {
  const stage = useStage();
  const screen = '\x1b[1;31mred\x1b[22m\nstill\x1b[0m \x1b[38;5;196;48;2;1;2;3m<b>\x1b[0m';
  await stage.agent({ shows: { title: '', screen } });
  const { call, close } = openOneOff(stage.env);
  stage.onEnd(close);
  const [{ id }] = (await call('getBoard', undefined)).agents;
  expect(await call('getPreview', { id })).toEqual({
    columns: 80,
    lines: [
      [{ text: 'red', colour: 1, bold: true }],
      [
        { text: 'still', colour: 1 },
        { text: ' ' },
        { text: '<b>', colour: '#ff0000', background: '#010203' },
      ],
    ],
  });
});

it("finds a worktree's repository and branch", async () => {
  const stage = useStage();
  const [shop, tree] = [stage.folder('shop'), join(stage.dir, 'fix')];
  const git = (...args) =>
    execa('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], {
      cwd: shop,
      env: stage.env,
    });
  await git('init', '-qb', 'main');
  await git('commit', '--allow-empty', '-m', 'Begin');
  await git('worktree', 'add', '-b', 'fix/cart', tree);
  await git('checkout', '--detach');
  const firstHead = (await git('rev-parse', 'HEAD')).stdout.trim();
  const host = localHost(stage.env);
  const checkoutOf = async (cwd) => checkoutReader(host.files, await projectOf(cwd, host))();
  expect(await checkoutOf(stage.folder('fix/src'))).toEqual({
    root: tree,
    repository: shop,
    branch: 'fix/cart',
    firstHead,
  });
  expect(await checkoutOf(shop)).toEqual({ root: shop, repository: shop, branch: null, firstHead });
  expect(await checkoutOf(stage.folder('plain'))).toBeNull();
});
