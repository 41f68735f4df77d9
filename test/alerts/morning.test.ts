import { expect, it } from 'vitest';
import { createService, type Service } from '../../main/api/service';
import { BLOCKED, FAILED, FINISHED, QUESTION, recorded, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

// Its screen says to try again at 1:57 PM.
const QUOTA = recorded('codex/error-usage-limit');

it('gives exactly the expected alerts over a morning with ten agents', async () => {
  const stage = useStage();
  const agents = {};
  for (const name of 'ann bob cat dan eve fay gus hal'.split(' ')) {
    agents[name] = await stage.agent({ name });
  }
  for (const name of ['ivy', 'jon']) {
    agents[name] = await stage.agent({ name, program: 'codex', shows: recorded('codex/thinking') });
  }

  // The clock runs as usual, from wherever the script last set it.
  let [offset, time] = [0, ''];
  const now = () => Date.now() + offset;
  const at = (clock: string) => {
    time = clock;
    offset = new Date(`2030-01-07T${clock}`).getTime() - Date.now();
  };
  let leftAt: number | null = null;
  const presence = async () => ({ idleMs: leftAt === null ? 0 : now() - leftAt, locked: false });

  const alerts: string[] = [];
  const send = async ({ type, silent, needs }) => {
    const names = needs.map(({ agent }) => agent.name).join(' ');
    alerts.push(`${time} ${type}${silent ? ' (silent)' : ''}: ${names}`);
    return () => undefined;
  };
  let service: Service;
  let core;
  const restart = async () => {
    await service?.stop();
    ({ core, service } = createService({
      env: stage.env,
      role: 'app',
      now,
      desktop: { terminals: async () => null, presence },
      alerts: { send, onClick: () => undefined },
      onBoard: () => undefined,
    }));
    await service.start();
  };
  stage.onEnd(() => service.stop());

  const row = (name: string) => service.board.agents.find((agent) => agent.name === name);
  const becomes = async (name: string, picture, state: string) => {
    agents[name].paint(picture);
    await until(`${name} to be ${state}`, () => row(name).state === state);
    const needs = () => core.monitor.needs();
    await until('it to settle', () => needs().every((need) => need.steady));
  };
  const alert = (count: number) => until(`alert ${count}`, () => alerts.length >= count);

  at('09:00');
  await restart();
  at('09:01');
  await becomes('ann', BLOCKED, 'blocked');
  await alert(1);
  await becomes('ann', WORKING, 'working');

  at('09:03');
  await becomes('bob', FINISHED, 'done');
  at('09:04');
  await becomes('cat', FINISHED, 'done');
  at('09:06');
  await alert(2);

  at('09:10');
  leftAt = now();
  await becomes('dan', QUESTION, 'blocked');
  await alert(3);
  at('09:16');
  await alert(4);
  at('09:20');
  await becomes('ivy', QUOTA, 'error');
  await alert(5);
  at('09:25');
  await becomes('jon', QUOTA, 'error');
  at('09:40');
  leftAt = null;
  await alert(6);
  await becomes('dan', WORKING, 'working');
  for (const name of ['bob', 'cat', 'ivy', 'jon'])
    await service.call('dismiss', { id: row(name).id });
  expect(service.board).toMatchObject({ worst: 'working', queue: [] });

  at('10:00');
  await service.call('pause', { minutes: 30 });
  await becomes('eve', FAILED, 'error');
  await becomes('fay', BLOCKED, 'blocked');
  expect(service.board.worst).toBe('blocked');
  at('10:15');
  await restart();
  await becomes('gus', FINISHED, 'done');
  at('10:31');
  await alert(7);

  await restart();
  await service.call('snooze', { id: row('fay').id, minutes: 60 });
  at('11:00');
  await becomes('hal', FAILED, 'error');
  await alert(8);
  at('11:35');
  await alert(9);
  await becomes('fay', WORKING, 'working');
  at('13:58');
  await alert(10);

  expect(alerts).toEqual([
    '09:01 blocked: ann',
    '09:06 finished (silent): bob cat',
    '09:10 blocked: dan',
    '09:16 reminder: dan',
    '09:20 limit: ivy',
    '09:40 digest (silent): dan ivy jon bob cat',
    '10:31 digest (silent): fay eve gus',
    '11:00 error: hal',
    '11:35 blocked: fay',
    '13:58 limit-reset: ivy jon',
  ]);
}, 180_000);
