// Stand-in agents outside tmux, on real terminals. The real CLIs are in test/rig/places.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { shellQuote } from '../../main/hosts/shell';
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

/** Runs a stand-in for Claude Code on a terminal of its own, under `outer` if that is given. */
async function inTerminal(stage: Stage, name: string, args: string[] = [], outer?: string) {
  const cwd = stage.folder(name);
  fs.writeFileSync(join(cwd, 'run'), 'echo $$ > pid; read line');
  const line = [shellNamed(stage, 'claude'), 'run', ...args].map(shellQuote).join(' ');
  const argv = ['script', '-qc', `exec ${line}`, '/dev/null'];
  const [file, ...rest] = outer
    ? [shellNamed(stage, outer), '-c', '"$@"; :', outer, ...argv]
    : argv;
  spawn(file, rest, { cwd, env: stage.env, stdio: ['pipe', 'ignore', 'ignore'] });
  const pid = await until('its pid', () => Number(fs.readFileSync(join(cwd, 'pid'), 'utf8')));
  const end = () => void (fs.existsSync(`/proc/${pid}`) && process.kill(pid, 'SIGKILL'));
  stage.onEnd(end);
  const prompt = { type: 'user', message: { role: 'user', content: 'hello' } };
  const project = stage.folder(`.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}`);
  fs.writeFileSync(join(project, `${name}.jsonl`), `${JSON.stringify(prompt)}\n`);
  const report = (status: string) => {
    const file = { pid, cwd, status, sessionId: name, startedAt: Date.now() };
    const path = join(stage.folder('.claude/sessions'), `${pid}.json`);
    fs.writeFileSync(`${path}.new`, JSON.stringify(file));
    fs.renameSync(`${path}.new`, path);
  };
  return { cwd, report, end };
}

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
  for (const { report } of agents) report('idle');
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
  const { report } = await inTerminal(stage, 'tab');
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
  report('idle');
  await expect.poll(stage.alerts).toMatchObject([{ type: 'blocked' }, { type: 'finished' }]);
});

it('gives a wrapper that the user added one row, with the agent inside it', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true, kinds: { wrap: { detector: 'claude' } } });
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
