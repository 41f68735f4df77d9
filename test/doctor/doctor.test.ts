import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { isTooOld } from '../../main/api/doctor/tmux';
import { fakeTools } from '../support/fake-tools';
import { useStage } from '../support/use-stage';
import { doctor } from './support';

it('passes on a healthy machine, skips what needs a desktop, and ignores a dead socket', async () => {
  const stage = useStage();
  await stage.agent();
  const dead = stage.server('dead');
  await dead.open(['cat']);
  await dead.tmux('kill-server');
  const { exitCode, report, of } = await doctor(stage);
  expect([exitCode, report.version, report.ok]).toEqual([0, 1, true]);
  expect(of('tmux').message).toContain((await stage.tmux('-V')).slice('tmux '.length));
  expect(report.checks.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'tmux ok',
    'servers ok',
    'hosts skipped',
    'tray skipped',
    'notifications skipped',
    'terminal skipped',
    'hooks skipped',
    'hooks skipped',
    'settings ok',
  ]);
});

it('only warns when no server runs, and starts none', async () => {
  const stage = useStage();
  const { exitCode, of } = await doctor(stage);
  expect([exitCode, of('servers').status]).toEqual([0, 'warning']);
  await expect(stage.tmux('list-sessions')).rejects.toThrow();
});

it.each([
  ['is too old', 'echo tmux 3.1c', 'needs 3.2'],
  ['is another program', 'echo hello', 'does not answer as tmux'],
  ['is missing', null, 'cannot be run'],
])('fails, with a fix, when tmux %s', async (_, script, message) => {
  const stage = useStage();
  stage.configure({ tmuxPath: join(fakeTools(script ? { tmux: script } : {}).PATH, 'tmux') });
  const { exitCode, of } = await doctor(stage);
  expect(exitCode).toBe(1);
  expect(of('tmux').message).toContain(message);
  expect(of('tmux').fix).toContain('Install tmux');
});

it('compares versions as numbers', () => {
  const versions = ['2.9a', '3.1c', 'next-3.1', '3.2', '3.10', '4.0', 'master', 'openbsd-7.4'];
  expect(versions.filter(isTooOld)).toEqual(['2.9a', '3.1c', 'next-3.1']);
});

it('names a frozen server', async () => {
  const stage = useStage();
  const pid = Number(await stage.format((await stage.open(['cat'])).pane, '#{pid}'));
  process.kill(pid, 'SIGSTOP');
  stage.onEnd(() => process.kill(pid, 'SIGCONT'));
  expect((await doctor(stage)).of('servers')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('does not answer'),
  });
});

it.each([
  ['Permission denied (publickey).', 'ssh-copy-id box'],
  ['Host key verification failed.', "check the host's key"],
  ['ssh: connect to host box port 22: Connection refused', 'ssh box true'],
])('gives the fix for a host of which ssh says "%s"', async (complaint, fix) => {
  const stage = useStage();
  stage.configure({ hosts: ['box'] });
  const ssh = `#!/bin/sh\necho '${complaint}' >&2\nexit 255\n`;
  writeFileSync(join(stage.folder('path'), 'ssh'), ssh, { mode: 0o755 });
  const { exitCode, of } = await doctor(stage);
  expect(exitCode).toBe(1);
  expect(of('hosts').fix).toContain(fix);
});

it('follows hooks from installed to damaged', async () => {
  const stage = useStage();
  mkdirSync(join(stage.dir, '.claude'));
  await stage.cli(['hooks', 'install', 'claude', '--yes']);
  expect((await doctor(stage)).of('hooks').status).toBe('ok');
  rmSync(join(stage.home, 'hooks'), { recursive: true });
  expect((await doctor(stage)).of('hooks')).toMatchObject({
    status: 'failed',
    fix: expect.stringContaining('hooks install claude'),
  });
});

it('prints a failure and its fix as text', async () => {
  const stage = useStage();
  writeFileSync(stage.settingsFile, '{"sound": "loud"}');
  const { exitCode, stdout } = await stage.cli(['doctor']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/✗ Settings +.*sound: .*\n +Fix: Correct the file/);
});
