import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FactsFile } from '../../main/store/facts-file';
import { asking, BLOCKED, FAILED, FINISHED, QUESTION, recorded, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

/** A stage whose alerts go to a command, with a spare agent whose alert marks "nothing came before". */
async function alerting(settings = {}) {
  const stage = useStage();
  stage.configure({
    ...settings,
    alerts: { command: stage.alertCommand, finishedAfterMinutes: 0 },
  });
  const agent = await stage.agent({ session: 'shop', name: 'checkout' });
  const marker = await stage.agent({ session: 'marker' });
  const isMarker = ({ agents }) => agents.length === 1 && agents[0].tmux.pane === marker.pane;
  return {
    stage,
    agent,
    count: (n: number) => until(`alert ${n}`, () => stage.alerts().length >= n),
    async allAlerts() {
      marker.paint(FINISHED);
      await until('the marker', () => stage.alerts().some(isMarker));
      return stage.alerts().filter((alert) => !isMarker(alert));
    },
  };
}

describe('alerts', () => {
  it('tells of one dialog once, through redraws, a resize and a restart', async () => {
    const { stage, agent, count, allAlerts } = await alerting();
    const first = await stage.watch('--notify');
    agent.paint(BLOCKED);
    await count(1);
    // An alert goes out before that is saved.
    const facts = new FactsFile(join(stage.home, 'facts.json'));
    await expect.poll(() => facts.load().ledger.told).not.toEqual({});
    const { question } = first.agentIn(agent);
    agent.paint(BLOCKED);
    await stage.tmux('resize-window', '-t', agent.pane, '-x', '45', '-y', '20');
    agent.paint(recorded('claude/permission-bash', '45x20'));
    await first.stop('SIGKILL');
    const second = await stage.watch('--notify');

    expect(await allAlerts()).toMatchObject([
      {
        version: 1,
        type: 'blocked',
        title: 'shop/checkout · claude needs you',
        body: 'Run the database migration\nnpm run migrate',
      },
    ]);
    expect(second.agentIn(agent).question.id).toBe(question.id);
  });

  it('takes a second question straight after the first as a new episode', async () => {
    const { stage, agent, count, allAlerts } = await alerting();
    await stage.watch('--notify');
    agent.paint(asking('rm a'));
    await count(1);
    agent.paint(asking('$(touch x) `id` "b"'));
    await count(2);
    const commands = (await allAlerts()).map(({ body }) => body.split('\n')[1]);
    expect(commands).toEqual(['rm a', '$(touch x) `id` "b"']);
  });

  it('says nothing of a pane that the person is typing in', async () => {
    const { stage, agent, allAlerts } = await alerting();
    await stage.attach('shop');
    const watch = await stage.watch('--notify');
    agent.paint(BLOCKED);
    await expect.poll(() => watch.agentIn(agent)).toMatchObject({ state: 'blocked', seen: true });
    expect(await allAlerts()).toEqual([]);
    const { stdout } = await stage.cli(['explain', agent.pane, '--json']);
    expect(JSON.parse(stdout).held).toBe('seen');
  });

  it('is silent for a muted agent, which stays out of the queue and the tint', async () => {
    const { stage, agent, allAlerts } = await alerting();
    await stage.cli(['mute', 'shop']);
    const watch = await stage.watch('--notify');
    agent.paint(BLOCKED);
    await watch.reaches(agent, 'blocked');
    expect(watch.board()).toMatchObject({ worst: 'working', queue: [] });
    expect(await allAlerts()).toEqual([]);
  });

  it('holds alerts during a pause while the board stays true, then sends one digest', async () => {
    const { stage, agent, count, allAlerts } = await alerting({ privacy: true });
    const other = await stage.agent({ session: 'api', name: 'auth' });
    const watch = await stage.watch('--notify');
    await stage.cli(['pause']);
    await expect.poll(() => watch.board().pause).toEqual({ until: null });
    agent.paint(QUESTION);
    other.paint(FAILED);
    await expect.poll(() => watch.board().queue).toHaveLength(2);
    await stage.cli(['pause', '--off']);
    await count(1);
    expect(await allAlerts()).toMatchObject([
      { type: 'digest', body: '! shop/checkout: Blocked\n× api/auth: Failed' },
    ]);
  });

  it('lets an episode be dismissed, marked unseen and snoozed, without muting the next', async () => {
    const { stage, agent, count } = await alerting();
    const watch = await stage.watch('--notify');
    const queued = () => watch.board().queue.length;
    agent.paint(FAILED);
    await count(1);
    await stage.cli(['dismiss', agent.pane]);
    expect((await stage.status()).queue).toEqual([]);
    await expect.poll(queued).toBe(0);
    await stage.cli(['dismiss', '--undo', agent.pane]);
    await expect.poll(queued).toBe(1);
    await stage.cli(['snooze', agent.pane, '2h']);
    await expect.poll(queued).toBe(0);

    agent.paint(WORKING);
    await watch.reaches(agent, 'working');
    agent.paint(FAILED);
    await count(2);
    expect(queued()).toBe(1);
  });

  it('has one owner among two copies, and the other takes over when it ends', async () => {
    const { stage, agent, count, allAlerts } = await alerting();
    const owner = await stage.watch('--notify');
    const second = await stage.watch('--notify');
    await expect.poll(second.stderr).toMatch(/Another Panelight is running/);
    agent.paint(BLOCKED);
    await count(1);
    await second.reaches(agent, 'blocked');
    await owner.stop();
    expect(await allAlerts()).toHaveLength(1);
    await expect.poll(() => stage.format(agent.pane, '#{@agent-state}')).toBe('action');
  });

  it('lets a watch that alerts take over from one that only shows', async () => {
    const { stage, agent, count } = await alerting();
    await stage.watch();
    const second = await stage.watch('--notify');
    agent.paint(BLOCKED);
    await count(1);
    expect(second.stderr()).toBe('');
  });

  it('shows a failing alert command as a problem', async () => {
    const stage = useStage();
    stage.configure({ alerts: { command: 'echo no route to phone >&2; exit 3' } });
    await stage.agent({ shows: BLOCKED });
    const watch = await stage.watch('--notify');
    await expect
      .poll(() => watch.board().problems)
      .toMatchObject([{ message: 'Your alert command failed: no route to phone' }]);
  });
});
