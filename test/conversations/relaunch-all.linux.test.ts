import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { until } from '../support/until';
import { useRelaunchStage } from './relaunch-stage';

const LAYOUT =
  '#{session_name}:#{window_index} #{?automatic-rename,,#{window_name}} #{pane_current_path}';

test('resume --all brings back, once and in their places, those that went down with the server', async () => {
  const stage = useRelaunchStage();
  const watch = await stage.watch();
  const start = async (plan, ...flags: string[]) => {
    const cwd = stage.folder(`folder-${stage.starts().length}`);
    const talk = stage.claude.talk(cwd, 'hello');
    const line = `TALK=${talk} claude ${flags.join(' ')}`;
    const pane = await stage.open(['sh', '-c', line], { ...plan, cwd });
    const { id } = await until(
      'its conversation',
      () => watch.agentIn(pane)?.conversation && watch.agentIn(pane),
    );
    return { ...pane, id, talk };
  };
  const closed = await start({});
  const named = await start({ name: 'my #1' }, '--model', 'opus');
  const beside = await start({ beside: named.pane }, '--dangerously-skip-permissions');
  const alone = await start({ session: 'alone' });
  await stage.tmux('kill-pane', '-t', closed.pane);
  await stage.tmux('kill-session', '-t', 'alone');
  const rowOf = ({ id }) => watch.board().agents.find((one) => one.id === id);
  await until('two to close', () => rowOf(closed).closedAt && rowOf(alone).closedAt);
  const layout = () => stage.tmux('list-panes', '-aF', LAYOUT);
  const before = await layout();
  await until(
    'the facts to be saved',
    () => stage.read('panelight/facts.json').match(/"interrupted": ?false/g)?.length === 2,
  );
  // As in a power cut, nothing sees the server go.
  await watch.stop('SIGKILL');
  await stage.tmux('kill-server');
  const offered = async () =>
    (await stage.status()).agents.filter((one) => one.interrupted).map(({ id }) => id);
  await expect.poll(async () => (await offered()).sort()).toEqual([named.id, beside.id].sort());

  const unconfirmed = await stage.cli(['resume', '--all']);
  expect([unconfirmed.exitCode, unconfirmed.stderr]).toEqual([
    1,
    expect.stringContaining('bypasses'),
  ]);
  await Promise.all([1, 2].map(() => stage.cli(['resume', '--all', '--yes'])));
  expect((await stage.cli(['resume', '--all'])).stdout).toContain('No agent');
  expect(
    stage
      .starts()
      .slice(4)
      .map(({ args }) => args),
  ).toEqual([
    ['--resume', named.talk, '--model', 'opus'],
    ['--resume', beside.talk, '--dangerously-skip-permissions'],
  ]);
  expect((await layout()).replace(/ \/.*/g, '')).toBe(before.replace(/ \/.*/g, ''));
  expect(
    stage
      .starts()
      .slice(4)
      .map(({ cwd }) => cwd),
  ).toEqual(before.match(/\/.*/g));
});

test('a resume that is killed leaves no pipe behind, and its command is not started again', async () => {
  const stage = useRelaunchStage();
  const { id, pane } = await stage.close(
    await stage.watch(),
    `TALK=${stage.talk} boxed net claude`,
  );
  // The agent never appears, so the resume keeps waiting for it.
  stage.tool('boxed', '#!/bin/sh\nexec sleep 600');
  const resuming = stage.cli(['resume', id, '--yes']);
  const pipe = await until('the pipe', async () =>
    (await stage.tmux('capture-pane', '-pJt', pane))
      .match(/\/tmp\/panelight-\w+\/start/g)
      ?.findLast(existsSync),
  );
  await until('the mark', () => stage.tmux('show-options', '-pqvt', pane, '@panelight-resumed'));
  resuming.kill('SIGKILL');
  await until('its folder to go', () => !existsSync(dirname(pipe)));
  expect((await stage.cli(['resume', id, '--yes'])).stderr).toContain('already resumed');
});

test('an agent is offered if its server goes between the listing and the look at its process', async () => {
  const stage = useRelaunchStage();
  const tmux = findProgram('tmux', process.env);
  stage.tool(
    'tmux',
    `#!/bin/sh
case "$*" in *source-file*) ;; *) exec ${tmux} "$@" ;; esac
script=$(cat); printf '%s\\n' "$script" | ${tmux} "$@" || exit
case $script in *list-panes*) pid=$(cat ~/doomed 2>/dev/null) || exit 0 ;; *) exit 0 ;; esac
${tmux} kill-server; while [ -e /proc/$pid ]; do sleep 0.02; done`,
  );
  const watch = await stage.watch();
  const { pid } = await stage.start(`TALK=${stage.talk} claude`);
  const row = () => watch.board().agents[0];
  await until('its conversation', () => row()?.conversation);
  writeFileSync(join(stage.dir, 'doomed'), String(pid));
  await until('the offer', () => row().interrupted);
});
