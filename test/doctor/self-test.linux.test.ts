import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createScene, type Scene } from '../support/app';
import { startDesktop } from '../support/desktop';
import { electronEnv } from '../support/electron';
import { CLI } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';
import { selfTestOn, stepsIn } from './support';

const notOk = (statuses: object) => Object.entries(statuses).filter(([, is]) => is !== 'ok');

async function useScene() {
  const scene = await createScene();
  onTestFinished(scene.end);
  return scene;
}

/** Runs it in an xterm, as a person does, until it asks for the click. */
async function startInXterm({ stage, desktop }: Scene) {
  const { env, temporary } = selfTestOn(stage);
  const textOf = (name: string) =>
    existsSync(join(stage.dir, name)) ? readFileSync(join(stage.dir, name), 'utf8') : '';
  const line = 'trap : INT; cd; "$@" >report 2>progress; echo $? >status; exec sleep 600';
  const command = [process.execPath, CLI, 'doctor', '--self-test', '--json'];
  const { window } = await desktop.openXterm(['sh', '-c', line, 'sh', ...command], env);
  for (const text of ['App', 'Detection', 'Click the notification']) {
    await until(text, () => textOf('progress').includes(text));
  }
  const ended = async () => Number(await until('its end', () => textOf('status')));
  return { window, temporary, ended, steps: () => stepsIn(textOf('report')) };
}

it('passes every step after a real click, unseen by a Panelight that is running', async () => {
  const scene = await useScene();
  const { stage, desktop, tint } = scene;
  const own = await stage.agent();
  // The self-test's agent works in the stage's folder, where this looks through all processes.
  stage.configure({ findHeadless: true });
  const running = await stage.watch();
  const settings = readFileSync(stage.settingsFile, 'utf8');
  const test = await startInXterm(scene);
  await expect.poll(tint).toBe('red');
  expect(await desktop.activeWindow()).toBe(test.window);
  expect((await stage.status()).agents).toHaveLength(1);
  await desktop.clickNotification();

  expect(await test.ended()).toBe(0);
  expect(notOk(test.steps().statuses)).toEqual([]);
  const listed = running.boards.flatMap(({ agents }) => agents.map(({ id }) => id));
  expect([...new Set(listed)]).toEqual([running.agentIn(own).id]);
  expect(readFileSync(stage.settingsFile, 'utf8')).toBe(settings);
  expect(readdirSync(test.temporary)).toEqual([]);
});

it('fails when the jump raises no window', async () => {
  const scene = await useScene();
  scene.stage.configure({ raiseCommand: 'true' });
  const test = await startInXterm(scene);
  await scene.desktop.clickNotification();
  expect(await test.ended()).toBe(1);
  expect(notOk(test.steps().statuses)).toEqual([['raise', 'failed']]);
  expect(test.steps().of('raise').message).toBe('The terminal window did not come to the front.');
});

it('takes back its icon, notification, window and files after Ctrl-C', async () => {
  const scene = await useScene();
  const { desktop } = scene;
  const test = await startInXterm(scene);
  await desktop.xdotool('key', 'ctrl+c');
  expect(await test.ended()).toBe(1);
  expect(readdirSync(test.temporary)).toEqual([]);
  await expect.poll(desktop.trayIcon).toBeNull();
  await expect.poll(async () => (await desktop.notifications()).displayed).toBe(0);
  await expect.poll(() => desktop.xdotool('search', '--class', 'xterm')).toBe(String(test.window));
});

it('names a missing tray and notification daemon, and skips what needs a person', async () => {
  const desktop = await startDesktop('none');
  onTestFinished(desktop.stop);
  await desktop.stopNotifier();
  const stage = useStage({ ...desktop.env, ...electronEnv });
  const { exitCode, statuses, of } = await selfTestOn(stage).report();
  expect(exitCode).toBe(1);
  expect(Object.fromEntries(notOk(statuses))).toEqual({
    ...{ icon: 'failed', notification: 'failed' },
    ...{ terminal: 'skipped', click: 'skipped', raise: 'skipped' },
  });
  expect(of('icon').fix).toContain('Add a tray');
  expect(of('notification').message).toBe('No notification daemon answers.');
  expect(of('click').message).toContain('needs a person');
});
