import { expect, it, onTestFinished } from 'vitest';
import { createScene, driveApp } from '../support/app';
import { BLOCKED } from '../support/stage';
import { until } from '../support/until';

it('keeps the machine awake only if asked to, and only while an agent works', async () => {
  const { stage, desktop, end } = await createScene();
  onTestFinished(end);
  const agent = await stage.agent();
  const { app, board } = await driveApp(stage, desktop);
  // Electron numbers its blockers from 0.
  const isBlocking = () => app.evaluate(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0));
  await until('the agent', async () => (await board()).worst === 'working');
  expect(await isBlocking()).toBe(false);
  stage.configure({ keepAwake: true });
  await expect.poll(isBlocking).toBe(true);
  agent.paint(BLOCKED);
  await expect.poll(isBlocking).toBe(false);
});
