import { describe, expect, it } from 'vitest';
import { BLOCKED, FAILED } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

describe('focus, with no desktop', () => {
  it('switches a client over from another session, by pane, id or session name', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999'], { session: 'a' });
    await stage.open(['sleep', '999'], { session: 'b' });
    const shell = await stage.open(['sleep', '999'], { session: 'b' });
    const agent = await stage.agent({ beside: shell.pane });
    await stage.tmux('resize-pane', '-Z', '-t', shell.pane);
    const client = await stage.attach('a');
    for (const target of [agent.pane, (await stage.status()).agents[0].id, 'b']) {
      await stage.tmux('switch-client', '-c', client.name, '-t', 'a');
      expect(await stage.cli(['focus', target])).toMatchObject({ exitCode: 0, stderr: '' });
      expect(await client.view()).toEqual({ session: 'b', pane: agent.pane, zoomed: false });
    }
  });

  it('uses the client that is on that session, and leaves the other', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999'], { session: 'a' });
    await stage.open(['sleep', '999'], { session: 'b' });
    const agent = await stage.agent({ session: 'b' });
    const [onB, onA] = [await stage.attach('b'), await stage.attach('a')];
    await stage.cli(['focus', agent.pane]);
    expect((await onB.view()).pane).toBe(agent.pane);
    expect((await onA.view()).session).toBe('a');
  });

  it('does not switch a control-mode client to the session that it is on', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999']);
    const agent = await stage.agent();
    const control = await stage.attach('main', ['-C']);
    await stage.cli(['focus', agent.pane]);
    await stage.tmux('rename-session', 'last');
    await until('the rename', async () => (await control.screen()).includes('%session-renamed'));
    expect((await control.screen()).match(/%session-changed/g)).toHaveLength(1);
    expect((await control.view()).pane).toBe(agent.pane);
  });

  it('takes a visited error out of the queue', async () => {
    const stage = useStage();
    const shell = await stage.open(['sleep', '999']);
    const agent = await stage.agent({ shows: FAILED });
    await stage.attach('main');
    await stage.cli(['focus', agent.pane]);
    await stage.tmux('select-window', '-t', shell.pane);
    expect(await stage.status()).toMatchObject({ worst: null, agents: [{ seen: true }] });
  });

  it('goes round the queue, and starts afresh once the person has moved on by hand', async () => {
    const stage = useStage();
    const [first, second] = [
      await stage.open(['sleep', '9999']),
      await stage.open(['sleep', '999']),
    ];
    for (let count = 0; count < 3; count++) await stage.agent({ shows: BLOCKED });
    const client = await stage.attach('main');
    await stage.watch();
    const step = async (flag: string) => {
      await stage.cli(['focus', flag]);
      return (await client.view()).pane;
    };
    expect((await client.view()).pane).toBe(first.pane);
    const round = [await step('--next'), await step('--next'), await step('--next')];
    expect(new Set(round).size).toBe(3);
    expect(await step('--next')).toBe(round[0]);
    await stage.tmux('select-window', '-t', second.pane);
    expect(await step('--next')).toBe(round[0]);
    expect(await step('--back')).toBe(second.pane);
  });

  it('takes each of several quick presses as a step, and keeps the origin', async () => {
    const stage = useStage();
    const start = await stage.open(['sleep', '9999']);
    for (let count = 0; count < 5; count++) await stage.agent({ shows: BLOCKED });
    const client = await stage.attach('main');
    const { queue, agents } = (await stage.watch()).board();
    await Promise.all([1, 2, 3, 4].map(() => stage.cli(['focus', '--next'])));
    expect((await client.view()).pane).toBe(agents.find(({ id }) => id === queue[3]).tmux.pane);
    await stage.cli(['focus', '--back']);
    expect((await client.view()).pane).toBe(start.pane);
  });

  it('refuses, with the reason, what it cannot do', async () => {
    const stage = useStage();
    const failure = async (...args: string[]) => {
      const { exitCode, stderr } = await stage.cli(['focus', ...args]);
      return `${exitCode} ${stderr}`;
    };
    expect(await failure('%0')).toBe('1 panelight: No tmux server is running.');
    const [one, two] = [await stage.agent(), await stage.agent()];
    expect(await failure('main')).toMatch(new RegExp(`^1 .*several[^]*${one.pane}[^]*${two.pane}`));
    expect(await failure('ain')).toMatch(/^1 .*No agent matches "ain"/);
    expect(await failure(two.pane)).toMatch(
      /^1 .*no terminal is attached.*attach-session -t '=main'/,
    );
    expect(await failure('--next')).toBe('1 panelight: No agent needs you.');
    expect(await failure('--next', '--back')).toMatch(/^2 /);
    expect(await failure()).toMatch(/^2 /);
  });
});
