// With no display. self-test.linux.test.ts has the steps that need one.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { shellQuote } from '../../main/hosts/shell';
import { findProgram } from '../../main/hosts/find-program';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';
import { selfTestOn } from './support';

const setUp = () => selfTestOn(useStage());

/** A tmux that does nothing for one command. */
function tmuxWithout({ stage }: ReturnType<typeof setUp>, command: string) {
  const path = join(stage.folder('secret project'), 'tmux');
  const real = shellQuote(findProgram('tmux', stage.env));
  const script = `case "$*" in *source-file*) sed s/${command}/display-message/ | ${real} "$@" ;; *) exec ${real} "$@" ;; esac`;
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  stage.configure({ tmuxPath: path });
}

it('detects and jumps, skips the rest by name, and leaves nothing behind', async () => {
  const test = setUp();
  const { exitCode, stdout } = await test.run();
  const [fence, system, ...lines] = stdout.split('\n');
  expect([exitCode, fence]).toEqual([0, '```']);
  expect(system).toContain(`, ${process.platform} `);
  expect(lines.map((line) => line.split(/ +/, 2).join(' ')).join(', ')).toBe(
    '✓ tmux, - App, - Terminal, ✓ Detection, - Icon, - Notification, - Click, ✓ Jump, - Raise, ```',
  );
  expect(lines[4]).toContain('It needs a display');
  expect(stdout).not.toContain('/');
  expect(readdirSync(test.temporary)).toEqual([]);
});

it('fails at the jump when tmux does not switch the client', async () => {
  const test = setUp();
  tmuxWithout(test, 'switch-client');
  const { exitCode, statuses, of } = await test.report();
  expect([exitCode, statuses.detection, statuses.jump]).toEqual([1, 'ok', 'failed']);
  expect(of('jump').message).toBe("tmux does not show the agent's pane.");
});

it('says how to get tmux, and keeps its path out of the report', async () => {
  const test = setUp();
  test.stage.configure({ tmuxPath: '/opt/secret project/my tmux' });
  const { exitCode, of, stderr } = await test.report();
  expect(exitCode).toBe(1);
  expect(stderr).toContain('secret project');
  expect(of('tmux')).toMatchObject({
    message: 'tmux cannot be run from [removed].',
    fix: expect.stringContaining('brew install tmux'),
  });
  expect(of('jump')).toMatchObject({ status: 'skipped', message: 'It needs the step "tmux".' });
});

it('cleans up after Ctrl-C in the middle of a step', async () => {
  const test = setUp();
  tmuxWithout(test, 'send-keys');
  const running = test.run();
  let progress = '';
  running.stderr.on('data', (text) => (progress += text));
  await until('the steps to start', () => progress.includes('Terminal'));
  running.kill('SIGINT');
  expect(await running).toMatchObject({ exitCode: 1, stdout: '' });
  expect(progress).toContain('The self-test was stopped.');
  expect(readdirSync(test.temporary)).toEqual([]);
});
