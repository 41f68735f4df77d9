import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createCore } from '../../main/api/core';
import { localHost } from '../../main/hosts/local';
import { remoteHost, remoteShell } from '../../main/hosts/remote';
import { Shell } from '../../main/hosts/shell';
import { sshTransport } from '../../main/hosts/ssh';
import { recordingAgents } from '../support/recording-agents';
import { serveOverSsh } from '../support/sshd';
import { useStage } from '../support/use-stage';

const AGENTS = 24;

/**
 * Holds back a host's answers until all that was sent has been answered, as an endless delay would.
 * Each release is one round trip, however fast or busy the machine is.
 */
function countRoundTrips() {
  const shell = Shell.prototype as unknown as { exchange(...args): Promise<unknown> };
  const { exchange } = shell;
  let round: { sent: Promise<unknown>[]; released: Promise<void> } | null = null;
  let count = 0;
  async function release() {
    // Reads of files are sent a turn after they are asked for.
    await nextTurn().then(() => nextTurn());
    for (const answer of round.sent) await answer.catch(String);
    round = null;
    count++;
  }
  const spy = vi.spyOn(shell, 'exchange').mockImplementation(function (...args) {
    const answer = exchange.apply(this, args);
    if (!this.policy) return answer;
    round ??= { sent: [], released: release() };
    round.sent.push(answer);
    return round.released.then(() => answer);
  });
  onTestFinished(() => spy.mockRestore());
  return async <Value>(read: () => Promise<Value>) => {
    const before = count;
    const value = await read();
    return { value, roundTrips: count - before };
  };
}

async function connect() {
  const [near, far] = [useStage(), useStage()];
  await serveOverSsh('box', far, near);
  const transport = sshTransport('box', localHost(near.env));
  const shell = remoteShell(transport, near.env);
  near.onEnd(() => shell.close());
  return { far, host: await remoteHost(transport, shell, near.env) };
}

it('reads a host in far fewer round trips than it has things to ask', async () => {
  const [near, far] = [useStage(), useStage()];
  await serveOverSsh('box', far, near);
  const agents = await recordingAgents(far, AGENTS);
  for (const agent of agents) agent.work();
  near.configure({ hosts: ['box'] });
  const counting = countRoundTrips();
  const { monitor, catchUp, updateBoard } = createCore({ env: near.env, isOneOff: true });
  near.onEnd(() => monitor.close());

  const first = await counting(() => catchUp());
  const read = { state: 'working', branch: 'fix', context: { used: 420 } };
  await expect.poll(() => updateBoard().agents).toMatchObject(agents.map(() => read));
  // Each agent takes ten calls, of which one is neither to tmux nor for a file.
  expect(first.roundTrips).toBeLessThan(AGENTS * 1.5);

  for (const agent of agents) agent.ask(`echo ${agent.pane}`);
  const [server] = monitor.discovery.servers;
  const panes = new Set(agents.map(({ pane }) => pane));
  const again = await counting(() => server.scanner.readPanes(panes));
  expect(again).toMatchObject({ roundTrips: 1, value: { length: AGENTS } });
  // One for the listing, and one for the processes and the screens.
  expect((await counting(() => server.scanner.sweep(panes))).roundTrips).toBeLessThanOrEqual(2);
});

it('answers what is asked together in one round trip, each with its own answer', async () => {
  const { far, host } = await connect();
  const folder = far.folder('many');
  const names = ['-a', 'b: c', 'é\nd', '%s\\n', '*', "it's"];
  names.forEach((name, at) => writeFileSync(join(folder, name), 'x'.repeat(at)));
  const paths = ['none', ...names].map((name) => join(folder, name));
  const { value, roundTrips } = await countRoundTrips()(() =>
    Promise.all([
      Promise.all(paths.map(async (path) => (await host.files.stat(path))?.size)),
      Promise.all(paths.map(async (path) => (await host.files.read(path, 1, 3))?.toString())),
      host.files.list(folder).then((found) => found.sort()),
      host.shell.run(['sh', '-c', 'cat; printf no >&2; exit 3'], 'in', 5000),
      host.shell.run(['printf', 'next'], '', 5000),
    ]),
  );
  expect(value).toEqual([
    [undefined, 0, 1, 2, 3, 4, 5],
    [undefined, '', '', 'x', 'xx', 'xxx', 'xxx'],
    names.toSorted(),
    { status: 3, stdout: 'in\n', stderr: 'no' },
    { status: 0, stdout: 'next', stderr: '' },
  ]);
  expect(roundTrips).toBe(1);
});

it('lets a call to tmux overtake the questions about each agent', async () => {
  const { host } = await connect();
  const counting = countRoundTrips();
  let answered = 0;
  const questions = Array.from({ length: AGENTS }, () =>
    host.inspector.directory(process.pid).then(() => answered++),
  );
  const { roundTrips } = await counting(() => host.shellForServer().run(['true'], '', 5000));
  expect(roundTrips).toBe(1);
  expect(answered).toBeLessThanOrEqual(4);
  await Promise.all(questions);
});

it('blames the read that hung, and answers the others of its batch', async () => {
  const { far, host } = await connect();
  // A named pipe is never opened, so a program stands in for the mount that hangs.
  const tail = `#!/bin/sh\n[ "$2" != +2 ] || exec sleep 60\nexec cat\n`;
  writeFileSync(join(far.folder('path'), 'tail'), tail, { mode: 0o755 });
  const files = ['before', 'hung', 'after'].map((name) => join(far.folder(name), 'file'));
  for (const file of files) writeFileSync(file, 'text');
  const reads = files.map((file) => host.files.read(file, Number(file.includes('/hung/')), 9));
  expect(await Promise.all(reads.map((read) => read.then(String, String)))).toEqual([
    'text',
    `Error: ${far.folder('hung')} does not answer`,
    'text',
  ]);
});
