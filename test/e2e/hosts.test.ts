import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { remoteHost, remoteShell } from '../../main/hosts/remote';
import { sshTransport } from '../../main/hosts/ssh';
import { createCore } from '../../main/api/core';
import { currentPlatform } from '../../main/platform';
import { testHost } from '../../main/api/doctor/test-host';
import { serveOverSsh } from '../support/sshd';
import { BLOCKED, FAILED, QUESTION } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const summary = (board) => board.agents.map(({ host, state }) => `${host} ${state}`);

describe('several servers on this machine', () => {
  it('finds -L servers as they come and go, past a dead default socket', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999']);
    await stage.tmux('kill-server');
    const watch = await stage.watch();
    const [work, play] = [stage.server('work'), stage.server('play')];
    const [one, two] = [await work.agent({ shows: BLOCKED }), await play.agent()];
    expect([one.pane, two.pane]).toEqual(['%0', '%0']);
    await expect
      .poll(() => summary(watch.board()).sort())
      .toEqual(['local blocked', 'local working']);
    expect(watch.problems()).toEqual([]);
    await expect.poll(() => work.format('%0', '#{@agent-state}')).toBe('action');
    await expect.poll(() => play.format('%0', '#{@agent-state}')).toBe('working');
    expect((await stage.cli(['focus', '%0'])).stderr).toMatch(/matches several agents/);

    await work.tmux('kill-server');
    await expect.poll(() => watch.board().worst).toBe('working');
    expect(watch.problems()).toEqual([]);
  });

  it('watches a -S socket that the settings name', async () => {
    const [stage, other] = [useStage(), useStage()];
    await other.agent();
    const socket = await other.format('%0', '#{socket_path}');
    symlinkSync(socket, join(stage.dir, 'link'));
    stage.configure({ sockets: [socket, '~/link'] });
    expect((await stage.status()).agents).toMatchObject([{ state: 'working', tmux: { socket } }]);
  });

  it('goes on reading one server while another is frozen', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    const cold = stage.server('cold');
    await cold.open(['sleep', '999']);
    const pid = Number(await cold.format('%0', '#{pid}'));
    const watch = await stage.watch();
    process.kill(pid, 'SIGSTOP');
    stage.onEnd(() => process.kill(pid, 'SIGCONT'));
    await expect.poll(watch.problems).toEqual(['tmux-hung']);
    agent.paint(BLOCKED);
    await watch.reaches(agent, 'blocked');
  });
});

describe('an SSH host', () => {
  async function twoMachines() {
    const [near, far] = [useStage(), useStage()];
    const link = await serveOverSsh('box', far, near);
    return { near, far, link };
  }

  it('gives its agents states, alerts and options over one connection', async () => {
    const { near, far, link } = await twoMachines();
    near.configure({ hosts: ['box'], alerts: { command: near.alertCommand } });
    const cwd = far.folder("it's $HOME; 日本");
    const agent = await far.agent({ cwd });
    const watch = await near.watch('--notify');
    await watch.reaches(agent, 'working');
    agent.paint(BLOCKED);
    await until('the alert', () => near.alerts().length > 0);
    expect(watch.board()).toMatchObject({
      problems: [],
      agents: [{ host: 'box', state: 'blocked', pid: agent.pid, cwd }],
    });
    await expect.poll(() => far.format(agent.pane, '#{@agent-state}')).toBe('action');
    await watch.stop();
    expect(await far.format(agent.pane, '#{@agent-state}')).toBe('');
    expect(link.logins()).toBe(1);
  });

  it.each(['cut', 'freeze'] as const)(
    'is shown as down when its connection is %s, delays nothing, and repeats no alert',
    async (fault) => {
      const { near, far, link } = await twoMachines();
      near.configure({ alerts: { command: near.alertCommand } });
      const [remote, local] = [await far.agent({ shows: BLOCKED }), await near.agent()];
      const watch = await near.watch('--notify', '--host', 'box');
      await until('the alert', () => near.alerts().length === 1);

      link[fault]();
      await expect
        .poll(() => watch.board().problems)
        .toMatchObject([{ code: 'host-down', host: 'box' }]);
      local.paint(FAILED);
      await expect.poll(() => summary(watch.board())).toEqual(['local error', 'box unknown']);
      link.mend();
      await until('the host', () => summary(watch.board())[1] === 'box blocked');
      await expect.poll(watch.problems).toEqual([]);

      remote.paint(QUESTION);
      await until('the last alert', () => near.alerts().length >= 3);
      expect(near.alerts().map(({ body }) => body.slice(0, 7))).toEqual([
        'Run the',
        'API Err',
        'How sho',
      ]);
    },
    120_000,
  );

  it('repeats no alert when the app restarts while the host is down', async () => {
    const { near, far, link } = await twoMachines();
    near.configure({ hosts: ['box'], alerts: { command: near.alertCommand } });
    const [, other] = [await far.agent({ shows: BLOCKED }), await far.agent()];
    const first = await near.watch('--notify');
    await until('the alert', () => near.alerts().length === 1);
    await first.stop();
    link.cut();
    const second = await near.watch('--notify');
    await expect.poll(() => second.board().problems[0]?.message).toMatch(/box cannot be reached/);
    expect(summary(second.board())).toEqual(['box unknown', 'box unknown']);
    link.mend();
    await second.reaches(other, 'working');
    other.paint(QUESTION);
    await until('the next alert', () => near.alerts().length > 1);
    expect(near.alerts().map(({ body }) => body.slice(0, 7))).toEqual(['Run the', 'How sho']);
  });

  it('selects the pane there when the person jumps to it', async () => {
    const { near, far } = await twoMachines();
    near.configure({ hosts: ['box'] });
    await far.open(['sleep', '999'], { session: 'other' });
    const agent = await far.agent({ shows: BLOCKED });
    const client = await far.attach('other');
    expect(await near.cli(['focus', '--next'])).toMatchObject({ exitCode: 0 });
    expect((await client.view()).pane).toBe(agent.pane);
  });

  it('can be reached by the keys of a watch that was given it as a flag', async () => {
    const { near, far } = await twoMachines();
    await far.open(['sleep', '999']);
    const remote = await far.agent({ shows: BLOCKED });
    await near.agent({ shows: FAILED, session: 'other' });
    await near.open(['sleep', '999']);
    const [here, there] = [await near.attach('main'), await far.attach('main')];
    await near.watch('--host', 'box', '--jump-keys', '--status-right');
    await expect.poll(here.statusLine).toContain('[2] !');
    await here.press('C-b', '1');
    await expect.poll(there.view).toMatchObject({ pane: remote.pane });
  });

  it('is refused, with the reason and no prompt, when its key is not known', async () => {
    const { near, far, link } = await twoMachines();
    await far.agent();
    const local = localHost(near.env);
    expect(await testHost('box', local)).toBe('Connected. tmux is there, with 1 pane.');
    writeFileSync(link.knownHosts, '');
    await expect(testHost('box', local)).rejects.toThrow(/Host key verification failed/);
    expect((await near.cli(['status', '--host', '-oProxyCommand=x'])).exitCode).toBe(2);
  });

  it('has its files read and its programs run as this machine has', async () => {
    const { near, far } = await twoMachines();
    const local = localHost(near.env);
    const transport = sshTransport('box', local);
    const shell = remoteShell(transport, local.env);
    near.onEnd(() => shell.close());
    const remote = await remoteHost(transport, shell, local.env);
    const folder = far.folder('-a "b" $c');
    const file = join(folder, 'é\n.jsonl');
    writeFileSync(file, Buffer.from([0, 255, 10, 13, 200, 1]));
    const facts = async ({ files, run }: typeof local) => [
      await files.list(folder),
      await files.list(join(folder, 'none')),
      (await files.stat(file)).size,
      (await files.stat(folder)).isFolder,
      await files.stat(join(folder, 'none')),
      await files.read(file, 1, 4),
      await files.read(file, 9, 4),
      await files.read(join(folder, 'none'), 0, 4),
      await run(['sh', '-c', 'pwd; cat; echo "$0" >&2; exit 3', "'$x"], {
        cwd: folder,
        input: 'in',
        timeoutMs: 20_000,
      }),
    ];
    expect(await facts(remote)).toEqual(await facts(local));
  });
});

// wsl.exe exists only on Windows. This stand-in keeps its documented interface and runs the rest here.
describe('WSL', () => {
  it('watches the running distributions, and never calls into a stopped one', async () => {
    const [windows, ubuntu] = [useStage(), useStage()];
    const [running, calls] = [join(windows.dir, 'running'), join(windows.dir, 'calls')];
    const wsl = `#!/bin/sh
      [ "$*" != '--list --quiet --running' ] || exec cat ${running}
      echo "$1 $2 $3" >>${calls}; shift 3; HOME=${ubuntu.dir} TMUX_TMPDIR=${ubuntu.dir} exec "$@"`;
    writeFileSync(join(windows.folder('path'), 'wsl.exe'), wsl, { mode: 0o755 });
    writeFileSync(running, Buffer.from('Ubuntu-24.04\r\ndocker-desktop\r\n', 'utf16le'));
    await ubuntu.agent({ shows: BLOCKED });

    const { env } = windows;
    const { monitor, catchUp } = createCore({
      env,
      isOneOff: true,
      platform: { ...currentPlatform, runsTmux: false, hasWsl: true },
      extraHosts: () => ['wsl:Off'],
    });
    windows.onEnd(() => monitor.close());
    const board = await catchUp();
    expect(summary(board)).toEqual(['wsl:Ubuntu-24.04 blocked']);
    expect(board.problems).toMatchObject([{ message: 'wsl:Off cannot be reached: it is stopped' }]);
    expect(readFileSync(calls, 'utf8')).toBe('-d Ubuntu-24.04 --exec\n');
  });
});
