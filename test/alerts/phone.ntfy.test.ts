import { readFileSync, rmSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startNtfy } from '../support/ntfy';
import { asking } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const TOPIC = 'a-topic-that-is-long-enough';

async function usePhone(phone = {}) {
  const stage = useStage();
  const ntfy = await startNtfy(stage.dir);
  stage.onEnd(ntfy.stop);
  stage.configure({
    alerts: { command: stage.alertCommand },
    phone: { server: ntfy.url, topic: TOPIC, ...phone },
  });
  return { stage, ntfy };
}

it('pairs with a random topic, tests it, and forgets it', async () => {
  const { stage, ntfy } = await usePhone();
  rmSync(stage.settingsFile);
  expect((await stage.cli(['phone', 'on'])).exitCode).toBe(2);
  const { stdout } = await stage.cli(['phone', 'on', '--server', ntfy.url]);
  const [topic] = /panelight-[\da-f]{32}/.exec(stdout);
  expect(stdout).toContain('█');
  expect(statSync(stage.settingsFile).mode & 0o777).toBe(0o600);
  expect((await stage.cli(['phone', 'test'])).exitCode).toBe(0);
  expect(await ntfy.messages(topic)).toMatchObject([{ title: 'Panelight test notification' }]);
  expect((await stage.cli(['doctor', '--json'])).stdout).not.toContain(topic);

  await stage.cli(['phone', 'off']);
  expect(readFileSync(stage.settingsFile, 'utf8')).not.toContain(topic);
  expect(await stage.cli(['phone', 'test'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Phone alerts are off'),
  });
});

it('says so when the server refuses the topic, or is no ntfy server', async () => {
  const { stage, ntfy } = await usePhone({ topic: 'docs' });
  expect((await stage.cli(['phone', 'test'])).stderr).toContain('does not take this topic');
  await stage.cli(['phone', 'on', '--server', `${ntfy.url}/no/such/path`]);
  expect((await stage.cli(['phone', 'test'])).stderr).toContain('does not answer as an ntfy');
});

it('announces a request that has waited, without its text or a way to answer', async () => {
  const { stage, ntfy } = await usePhone({ afterMinutes: 0.03 });
  await stage.agent({ session: 'shop', shows: asking('rm payroll') });
  await stage.watch('--notify');
  await expect.poll(() => ntfy.messages(TOPIC)).toHaveLength(1);
  const [message] = await ntfy.messages(TOPIC);
  expect(message).toMatchObject({ title: 'shop · claude needs you', message: 'Blocked' });
  expect(JSON.stringify(message)).not.toMatch(/payroll|actions|click/);
});

it('goes on alerting while the server hangs, and names no topic when it is down', async () => {
  const { stage, ntfy } = await usePhone({ afterMinutes: 0 });
  ntfy.freeze(true);
  await stage.agent({ shows: asking('rm a') });
  const watch = await stage.watch('--notify');
  await until('the first alert', () => stage.alerts().length === 1);
  await stage.agent({ shows: asking('rm b') });
  await until('the second alert', () => stage.alerts().length === 2);
  await ntfy.stop();
  await expect.poll(watch.problems).toEqual(['phone-failed']);
  expect(JSON.stringify(watch.boards) + watch.stderr()).not.toContain(TOPIC);
  expect(await watch.stop()).toBe(0);
});
