// Stand-in agents outside tmux, on real terminals. The real CLIs are in test/rig/places.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { shellQuote } from '../../main/hosts/shell';
import { claudeRow, jsonl, said } from '../sources/records';
import { createScene, startApp } from '../support/app';
import { BLOCKED, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

/** A copy of `sh` under another name. */
function shellNamed(stage: Stage, name: string): string {
  const path = join(stage.folder('programs'), name);
  if (!fs.existsSync(path)) fs.copyFileSync(findProgram('sh', stage.env), path);
  fs.chmodSync(path, 0o755);
  return path;
}

/** A stand-in for Claude Code, which ends at its first line of input. `start` gives it a terminal. */
async function standIn<Terminal>(
  stage: Stage,
  name: string,
  start: (command: string, cwd: string) => Terminal,
) {
  const cwd = stage.folder(name);
  fs.writeFileSync(join(cwd, 'run'), 'echo $$ > pid; read line');
  const terminal = await start(`${shellQuote(shellNamed(stage, 'claude'))} run`, cwd);
  const pid = await until('its pid', () => Number(fs.readFileSync(join(cwd, 'pid'), 'utf8')));
  const end = () => void (fs.existsSync(`/proc/${pid}`) && process.kill(pid, 'SIGKILL'));
  stage.onEnd(end);
  const project = stage.folder(`.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}`);
  const record = (row: object) => fs.appendFileSync(join(project, `${name}.jsonl`), jsonl(row));
  record({ type: 'user', message: { role: 'user', content: 'hello' } });
  const statusFile = join(stage.folder('.claude/sessions'), `${pid}.json`);
  const report = (status: string, more = {}) => {
    const file = { pid, cwd, status, sessionId: name, startedAt: Date.now(), ...more };
    fs.writeFileSync(`${statusFile}.new`, JSON.stringify(file));
    fs.renameSync(`${statusFile}.new`, statusFile);
  };
  const finish = () => {
    record(claudeRow.reply('last', said('Done.')));
    report('idle');
  };
  return { pid, cwd, terminal, statusFile, record, report, finish, end };
}

function onTerminal(stage: Stage, line: string, cwd: string, outer?: string) {
  const argv = ['script', '-qc', line, '/dev/null'];
  const [file, ...rest] = outer
    ? [shellNamed(stage, outer), '-c', '"$@"; :', outer, ...argv]
    : argv;
  const child = spawn(file, rest, { cwd, env: stage.env, stdio: ['pipe', 'ignore', 'ignore'] });
  stage.onEnd(() => child.kill('SIGKILL'));
  return child;
}

/** On a terminal of its own, under `outer` if that is given. */
const inTerminal = (stage: Stage, name: string, args: string[] = [], outer?: string) =>
  standIn(stage, name, (command, cwd) =>
    onTerminal(stage, `exec ${command} ${args.join(' ')}`, cwd, outer),
  );

/** Under a shell that outlives it. */
const inShell = (stage: Stage, name: string) =>
  standIn(stage, name, (command, cwd) => onTerminal(stage, `${command}; read line`, cwd));

it('has a turn end as done in a tab or an editor, but not in a run of one prompt', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true });
  const agents = [
    await inTerminal(stage, 'tab'),
    await inTerminal(stage, 'editor', [], 'code'),
    await inTerminal(stage, 'once', ['-p', 'hello']),
  ];
  const watch = await stage.watch();
  const rows = () => agents.map(({ cwd }) => watch.board().agents.find((row) => row.cwd === cwd));
  const shown = () => rows().map((row) => `${row?.place} ${row?.state}`);
  await expect.poll(() => rows()[0]?.reason).toMatch(/panelight hooks install claude/);
  expect(watch.problems()).toEqual([]);

  for (const { report } of agents) report('busy');
  await expect.poll(shown).toEqual(['terminal working', 'editor working', 'terminal working']);
  for (const { finish } of agents) finish();
  await expect.poll(shown).toEqual(['terminal done', 'editor done', 'terminal idle']);

  // A walk of the queue opens the editor on its folder, and marks the turn seen.
  const opened = join(stage.dir, 'opened');
  const opener = `#!/bin/sh\necho "$@" > ${opened}\n`;
  fs.writeFileSync(join(stage.folder('path'), 'code'), opener, { mode: 0o755 });
  await stage.cli(['dismiss', rows()[0].id]);
  expect((await stage.cli(['focus', '--next'])).stderr).toBe('');
  expect(fs.readFileSync(opened, 'utf8')).toBe(`${agents[1].cwd}\n`);
  agents[0].end();
  await expect.poll(shown).toEqual(['terminal closed', 'editor idle', 'terminal idle']);
});

it('alerts for an agent in a tab as for one in a pane, with no tmux server running', async () => {
  const stage = useStage();
  const alerts = { command: stage.alertCommand, finishedAfterMinutes: 0 };
  stage.configure({ findHeadless: true, alerts });
  const { report, finish } = await inTerminal(stage, 'tab');
  const watch = await stage.watch('--notify');
  for (const [status, state] of [
    ['busy', 'working'],
    ['waiting', 'blocked'],
  ]) {
    report(status);
    await expect.poll(() => watch.board().worst).toBe(state);
  }
  await expect.poll(stage.alerts).toMatchObject([{ type: 'blocked', agents: [{ tmux: null }] }]);
  report('busy');
  await expect.poll(() => watch.board().worst).toBe('working');
  finish();
  await expect.poll(stage.alerts).toMatchObject([{ type: 'blocked' }, { type: 'finished' }]);
});

it('raises the tab on a click of its notification, and takes a look at it for seen', async () => {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const { stage, desktop, tint } = scene;
  stage.configure({ findHeadless: true });
  const { terminal, report, finish } = await standIn(stage, 'tab', (command, cwd) =>
    desktop.openXterm(['sh', '-c', `cd ${shellQuote(cwd)}; exec ${command}`], stage.env),
  );
  const other = await desktop.openXterm();
  report('busy');
  await startApp(stage, desktop);
  await expect.poll(tint).toBe('yellow');
  report('waiting');
  await expect.poll(async () => (await desktop.notifications()).displayed).toBe(1);
  expect(await desktop.activeWindow()).toBe(other.window);
  await desktop.clickNotification();
  await expect.poll(desktop.activeWindow).toBe(terminal.window);

  await desktop.xdotool('windowactivate', '--sync', other.window, 'key', 'shift');
  report('busy');
  await expect.poll(tint).toBe('yellow');
  finish();
  await expect.poll(tint).toBe('blue');
  await desktop.xdotool('windowactivate', '--sync', terminal.window, 'key', 'shift');
  await expect.poll(tint).toBe('green');
}, 120_000);

it('is stuck with no screen only while no tool runs', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true, stuckAfterMinutes: 0.02 });
  const agents = [await inTerminal(stage, 'running'), await inTerminal(stage, 'silent')];
  const call = claudeRow.reply('m', { type: 'tool_use', id: 'a', name: 'Bash', input: {} });
  agents[0].record(call);
  for (const { report } of agents) report('busy');
  const watch = await stage.watch();
  const shown = () => agents.map(({ cwd }) => watch.board().agents.find((row) => row.cwd === cwd));
  const running = { state: 'working', activity: 'executing' };
  await expect.poll(shown).toMatchObject([running, { state: 'stuck' }]);
  agents[1].record(call);
  agents[0].record({
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id: 'a' }] },
  });
  await expect.poll(shown).toMatchObject([{ state: 'stuck' }, running]);
});

it('alerts for a crash in mid-turn, but not for quitting or for closing the tab', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true, alerts: { command: stage.alertCommand } });
  const agents = await Promise.all(['quit', 'closed', 'crashed'].map((one) => inShell(stage, one)));
  const [quit, closed, crashed] = agents;
  for (const { report } of agents) report('busy');
  const watch = await stage.watch('--notify');
  const shown = () =>
    agents.map(({ cwd }) => watch.board().agents.find((row) => row.cwd === cwd)?.state);
  await expect.poll(shown).toEqual(['working', 'working', 'working']);
  fs.rmSync(quit.statusFile);
  quit.terminal.stdin.write('\n');
  // The next tab takes the name of the closed one's terminal, before Panelight has looked.
  const terminal = fs.readlinkSync(`/proc/${closed.pid}/fd/0`);
  watch.child.kill('SIGSTOP');
  closed.terminal.kill('SIGKILL');
  await until('its end', () => !fs.existsSync(`/proc/${closed.pid}`));
  await until('its terminal to be taken', () => {
    onTerminal(stage, 'read line', stage.dir);
    return fs.existsSync(terminal);
  });
  watch.child.kill('SIGCONT');
  crashed.end();
  await expect.poll(shown).toEqual(['closed', 'closed', 'error']);
  await expect.poll(stage.alerts).toMatchObject([{ type: 'error', agents: [{ name: 'crashed' }] }]);
});

it('alerts for a crash after a line of narration or in a script, but not for quitting after an error', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true });
  const inScript = (command, cwd) =>
    spawn('sh', ['-c', `exec ${command}`], { cwd, env: stage.env, detached: true });
  const agents = [
    await inShell(stage, 'failed'),
    await inShell(stage, 'narrating'),
    await standIn(stage, 'script', inScript),
  ];
  const [failed, narrating, script] = agents;
  failed.record({ ...claudeRow.reply('e', said('API Error: 400')), isApiErrorMessage: true });
  failed.report('idle');
  narrating.record(claudeRow.reply('m', said('Now I will write the file.')));
  for (const { report } of [narrating, script]) report('busy');
  const watch = await stage.watch();
  const shown = () =>
    agents.map(({ cwd }) => watch.board().agents.find((row) => row.cwd === cwd)?.state);
  await expect.poll(shown).toEqual(['error', 'working', 'working']);
  fs.rmSync(failed.statusFile);
  failed.terminal.stdin.write('\n');
  await expect.poll(shown).toEqual(['closed', 'working', 'working']);
  for (const { end } of [narrating, script]) end();
  await expect.poll(shown).toEqual(['closed', 'error', 'error']);
});

it('keeps the mute and the label of an agent that moves to a background job', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true });
  const tab = await inTerminal(stage, 'tab');
  tab.report('busy');
  const watch = await stage.watch();
  const { id } = await until('its row', () => watch.board().agents[0]);
  await stage.cli(['mute', id]);
  await stage.cli(['label', id, 'checkout']);
  // A command that the owner declines leaves its edit in the inbox.
  await expect.poll(() => watch.board().agents).toMatchObject([{ muted: true, label: 'checkout' }]);
  (await inTerminal(stage, 'job')).report('busy', { kind: 'bg', jobId: 'abc' });
  tab.report('idle', { parkedJobId: 'abc' });
  await expect
    .poll(() => watch.board().agents)
    .toMatchObject([{ place: 'background', muted: true, label: 'checkout' }]);
});

it('gives a wrapper that the user added one row, with the agent inside it', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true, kinds: { wrap: {} } });
  const pane = await stage.open([
    shellNamed(stage, 'wrap'),
    '-c',
    `${stage.program('claude')} 999; :`,
  ]);
  await until(
    'the agent',
    () => fs.readFileSync(`/proc/${pane.pid}/task/${pane.pid}/children`).length,
  );
  pane.paint(BLOCKED);
  await expect
    .poll(async () => (await stage.status()).agents)
    .toMatchObject([{ kind: 'wrap', place: 'tmux', state: 'blocked' }]);
});

it('gives the row to the agent inside a wrapper that has no pane', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true, kinds: { wrap: {} } });
  (await inTerminal(stage, 'tab', [], 'wrap')).report('busy');
  const row = { kind: 'claude', place: 'terminal', state: 'working', child: false };
  expect((await stage.status()).agents).toMatchObject([row]);
});

it('gives no agent to a pinned pane in which Neovim would take the keys', async () => {
  const stage = useStage();
  const pane = await stage.agent({ program: 'nvim', shows: BLOCKED });
  await stage.tmux('set', '-p', '-t', pane.pane, '@panelight-kind', 'claude');
  expect((await stage.status()).agents).toEqual([]);
});
