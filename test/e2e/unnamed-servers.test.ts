import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { paint } from '../support/paint';
import { serveOverSsh } from '../support/sshd';
import { BLOCKED, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

/** An agent that asks, on a server that is neither in the socket folder nor in the settings. */
async function elsewhere(stage: Stage, flags: string[], { env = {}, via = [] } = {}) {
  const options = { env: { ...stage.env, ...env }, extendEnv: false, cwd: stage.folder('work') };
  const start = ['-f', '/dev/null', 'new', '-dPF', '#{pid} #{pane_pid} #{pane_tty}'];
  const command = [...via, stage.program('claude'), '999'];
  const { stdout } = await execa('tmux', ['-u', ...flags, ...start, ...command], options);
  const [server, pid, tty] = stdout.split(' ');
  stage.onEnd(() => process.kill(Number(server)));
  paint(tty, BLOCKED);
  return { pid: Number(pid), server: Number(server) };
}

const rowsIn = (stage: Stage, board) =>
  board.agents
    .filter(({ cwd }) => cwd?.startsWith(stage.dir))
    .map(({ host, state, tmux }) => `${host} ${state} ${tmux?.socket.slice(stage.dir.length)}`)
    .sort();

it('finds a server by the process of its agent, unless discovery is off', async () => {
  const stage = useStage();
  await elsewhere(stage, ['-S', join(stage.dir, 'a, b')]);
  await elsewhere(stage, ['-S', 'relative'], { via: ['env', '-i'] });
  await elsewhere(stage, ['-Lother'], {
    env: { TMUX_TMPDIR: stage.folder('tmp') },
    via: ['env', '-i'],
  });
  expect((await stage.status()).agents).toEqual([]);

  stage.configure({ findHeadless: true });
  const rows = ['/a, b', `/tmp/tmux-${process.getuid()}/other`, '/work/relative'].map(
    (socket) => `local blocked ${socket}`,
  );
  expect(rowsIn(stage, await stage.status())).toEqual(rows);
  const watch = await stage.watch();
  await elsewhere(stage, ['-S', join(stage.dir, 'x')]);
  await expect.poll(() => rowsIn(stage, watch.board())).toEqual([...rows, 'local blocked /x']);
  stage.configure({ findHeadless: false });
  await expect.poll(() => watch.board().agents).toEqual([]);
});

it('finds one on an SSH host, with `ps`', async () => {
  const far = useStage();
  const near = useStage();
  await serveOverSsh('box', far, near);
  await elsewhere(far, ['-S', join(far.dir, 'there')]);
  near.configure({ findHeadless: true, hosts: ['box'] });
  const env = { ...near.env, PANELIGHT_DISCOVER_UNDER: far.dir };
  // Both hosts are this machine, so the search also meets the processes of the other tests.
  const rows = async () => rowsIn(far, await near.status({ env }));
  await expect.poll(rows, { timeout: 45_000 }).toContain('box blocked /there');
});

it('shows an agent that it never knew, whose socket is gone, as unknown', async () => {
  const stage = useStage();
  const { server } = await elsewhere(stage, []);
  fs.rmSync(join(stage.dir, `tmux-${process.getuid()}/default`));
  stage.configure({ findHeadless: true });
  const board = await stage.status();
  expect(rowsIn(stage, board)).toEqual(['local unknown undefined']);
  expect(board.problems).toMatchObject([{ message: expect.stringContaining(`-USR1 ${server}`) }]);
});

it("lists neither a demo's server nor its agents", async () => {
  const stage = useStage();
  const demo = await stage.follow(['demo', '--json'], { TMPDIR: stage.dir });
  await until('the demo', () => rowsIn(stage, demo.board()).length > 10);
  stage.configure({ findHeadless: true });
  expect((await stage.status()).agents).toEqual([]);
});

it('keeps the agents of two tests apart, in a pane or not', async () => {
  const [mine, other] = [useStage(), useStage()];
  await other.agent();
  const options = { cwd: other.dir, env: other.env, extendEnv: false, reject: false };
  const headless = execa(other.program('claude'), ['999'], options);
  other.onEnd(() => headless.kill());
  for (const stage of [mine, other]) stage.configure({ findHeadless: true });
  expect((await other.status()).agents).toHaveLength(2);
  expect((await mine.status()).agents).toEqual([]);
});
