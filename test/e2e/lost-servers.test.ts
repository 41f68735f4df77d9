import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { isRunning } from '../../main/platform/is-running';
import { serveOverSsh } from '../support/sshd';
import { BLOCKED, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const statesOf = (board) => board.agents.map(({ state }) => state);
const messagesOf = (board) => board.problems.map(({ message }) => message);

/** An agent that asks, on this machine or on an SSH host, and a monitor that has told of it. */
async function watched(where: string) {
  const near = useStage();
  const far = where === 'local' ? near : useStage();
  if (far !== near) await serveOverSsh(where, far, near);
  const settings = { hosts: far === near ? [] : [where], alerts: { command: near.alertCommand } };
  near.configure(settings);
  const agent = await far.agent({ shows: BLOCKED });
  const [server, socket] = (await far.format(agent.pane, '#{pid} #{socket_path}')).split(' ');
  far.onEnd(() => isRunning(Number(server)) && process.kill(Number(server)));
  const watch = await near.watch('--notify');
  await until('the alert', () => near.alerts().length === 1);
  return { near, far, settings, agent, server: Number(server), socket, watch };
}

/** Makes a program fail for as long as a file exists, and gives the file. */
function breakable(stage: Stage, name: string, words: string) {
  const [path, flag] = [join(stage.folder('path'), name), join(stage.dir, `broken-${name}`)];
  const real = findProgram(name, process.env);
  const script = `#!/bin/sh\n[ -e ${flag} ] || exec ${real} "$@"\necho '${words}' >&2; exit 1`;
  fs.writeFileSync(path, script, { mode: 0o755 });
  return flag;
}

describe.each(['local', 'box'])('a removed socket on %s', (where) => {
  it('closes no agent, for a monitor, a restart or `status`, until its process is gone', async () => {
    const { near, agent, server, socket, watch } = await watched(where);
    const advice = [expect.stringContaining(`kill -USR1 ${server}`)];
    fs.rmSync(dirname(socket), { recursive: true });
    await expect.poll(() => messagesOf(watch.board())).toEqual(advice);
    expect(watch.board()).toMatchObject({
      worst: 'unknown',
      agents: [{ reason: expect.stringContaining('still runs') }],
    });
    await watch.stop();
    const board = await near.status();
    expect([statesOf(board), messagesOf(board)]).toEqual([['unknown'], advice]);
    const next = await near.watch('--notify');
    await expect.poll(() => messagesOf(next.board())).toEqual(advice);
    expect(fs.existsSync(socket)).toBe(false);

    fs.mkdirSync(dirname(socket), { mode: 0o700 });
    process.kill(server, 'SIGUSR1');
    await next.reaches(agent, 'blocked');
    await expect.poll(next.problems).toEqual([]);
    expect([...watch.boards, ...next.boards].flatMap(statesOf)).not.toContain('closed');

    fs.rmSync(socket);
    await next.reaches(agent, 'unknown');
    process.kill(agent.pid);
    await next.reaches(agent, 'closed');
    expect(near.alerts()).toHaveLength(1);
  });
});

it('keeps the agents of a server whose socket a new one has taken', async () => {
  const { near, socket, watch } = await watched('local');
  fs.rmSync(socket);
  await near.agent();
  await expect.poll(() => messagesOf(watch.board())).toEqual([expect.stringContaining('taken')]);
  await expect.poll(() => statesOf(watch.board()).sort()).toEqual(['unknown', 'working']);
});

it('keeps the agents of a server that this tmux cannot talk to', async () => {
  const { near, settings, agent, watch } = await watched('local');
  // What tmux 3.3a prints to a newer server.
  const flag = breakable(near, 'tmux', 'server exited unexpectedly');
  near.configure({ ...settings, tmuxPath: join(near.dir, 'path/tmux') });
  fs.writeFileSync(flag, '');
  const advice = [expect.stringContaining('versions differ')];
  await expect.poll(() => messagesOf(watch.board())).toEqual(advice);
  expect(statesOf(await near.status())).toEqual(['unknown']);
  fs.rmSync(flag);
  await watch.reaches(agent, 'blocked');
  expect(watch.boards.flatMap(statesOf)).not.toContain('closed');
});

it('goes on reading a server while the socket folder cannot be listed, and says so', async () => {
  const [near, far] = [useStage(), useStage()];
  await serveOverSsh('box', far, near);
  const flags = [breakable(far, 'ls', 'Input/output error'), breakable(far, 'ps', 'no memory')];
  const ssh = fs.readFileSync(join(near.dir, 'path/ssh'), 'utf8');
  fs.writeFileSync(
    join(near.dir, 'path/ssh'),
    ssh.replace('"$@"', `-T box 'PATH=${far.env.PATH} sh'`),
  );
  const agent = await far.agent();
  const watch = await near.watch('--host', 'box');
  await watch.reaches(agent, 'working');

  fs.writeFileSync(flags[0], '');
  await expect.poll(() => messagesOf(watch.board())).toEqual([expect.stringContaining('list')]);
  agent.paint(BLOCKED);
  await watch.reaches(agent, 'blocked');
  fs.renameSync(flags[0], flags[1]);
  agent.paint(BLOCKED);
  await expect.poll(() => messagesOf(watch.board())).toEqual([expect.stringContaining('ps -A')]);
  expect(statesOf(watch.board())).toEqual(['unknown']);
  fs.rmSync(flags[1]);
  await watch.reaches(agent, 'blocked');
  expect(watch.boards.flatMap(statesOf)).not.toContain('closed');
});
