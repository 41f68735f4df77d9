import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveOverSsh } from '../support/sshd';
import { FAILED } from '../support/stage';
import { useStage } from '../support/use-stage';
import { openDialog, PERMISSION, useActionStage } from './support';

async function twoMachines() {
  const [near, far] = [useActionStage(), useActionStage()];
  await serveOverSsh('box', far, near);
  return { near, far };
}

test('an agent on an SSH host is answered, sent a message and stopped', async () => {
  const { near, far } = await twoMachines();
  const agent = await far.agent({ dialogs: [PERMISSION] });
  await far.open(['cat']);
  const text = `'$(id)' "#{x}" 😀\n${'line\n'.repeat(20_000)};`;
  const run = (args: string[], input = '') => near.cli([...args, '--host', 'box'], { input });
  expect(await run(['answer', agent.pane, '3'])).toMatchObject({ stderr: '' });
  expect(await run(['send', agent.pane, '-', '--no-wait'], text)).toMatchObject({ stderr: '' });
  expect([agent.chosen(), agent.submitted()]).toEqual([['No'], [text]]);
  expect(await run(['stop', agent.pane, '--yes'])).toMatchObject({ stderr: '' });
  expect(await far.rowOf(agent.pane)).toBeUndefined();
});

test('a dialog that opens on an SSH host after the last look gets no Enter', async () => {
  const { near, far } = await twoMachines();
  const agent = await far.agent({ dialogOnSignal: PERMISSION });
  far.before('send-keys.*Enter', openDialog(agent));
  const { exitCode, stderr } = await near.cli(['send', agent.pane, 'hello', '--host', 'box']);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('dialog')]);
  expect(agent.stdin()).toBe('\x1b[200~hello\x1b[201~');
});

test('each verb that takes a target reaches a host that is not in the settings', async () => {
  const [near, far] = [useStage(), useStage()];
  await serveOverSsh('box', far, near);
  const { pane } = await far.agent({ shows: FAILED });
  const watch = await near.watch('--host', 'box');
  await watch.reaches({ pane }, 'error');
  const run = (verb: string, ...args: string[]) => near.cli([verb, pane, ...args, '--host', 'box']);
  for (const args of [['dismiss'], ['snooze'], ['mute'], ['label', 'Far'], ['pin', 'claude']]) {
    expect(await run(args[0], ...args.slice(1))).toMatchObject({ exitCode: 0, stderr: '' });
  }
  await expect
    .poll(() => watch.agentIn({ pane }))
    .toMatchObject({ name: 'Far', muted: true, snoozedUntil: expect.any(String) });
  expect((await run('show')).stdout).toMatch(/^agent +Far /);

  await far.tmux('kill-server');
  await watch.reaches({ pane }, 'closed');
  expect((await run('resume')).stderr).toContain('No conversation');
  await run('forget');
  await expect.poll(() => watch.board().agents).toEqual([]);
});

test('a new agent is started on an SSH host that has no tmux server yet', async () => {
  const { near, far } = await twoMachines();
  await far.repository('shop');
  const agent = far.standIn();
  near.configure({ actions: { commands: { claude: agent.command } } });
  const result = await near.cli(['new', 'Mend it', '--host', 'box', '--repo', '~/shop']);
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  expect(result.stdout).toMatch(/tmux attach -t mend-it, on box$/);
  expect(existsSync(join(far.dir, 'mend-it/README.md'))).toBe(true);
  expect(agent.submitted()).toHaveLength(1);
});
