import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { startDisplay } from '../../support/display';
import { electronArgs, electronEnv, electronPath } from '../../support/electron';
import { bundle } from '../support/open-page';

// Without Playwright, under which a page always counts as visible and focused.
test('the popover runs a timer only while its window is on screen', async () => {
  const folder = await bundle('popover', ['timer-probe.ts', 'timer-preload.ts']);
  onTestFinished(() => rm(folder, { recursive: true, maxRetries: 5 }));
  const desktop = await startDisplay();
  onTestFinished(desktop.stop);
  const { stdout } = await execa(
    electronPath,
    [
      ...electronArgs,
      '--disable-gpu',
      ...desktop.flags,
      `--user-data-dir=${folder}`,
      join(folder, 'timer-probe.js'),
    ],
    { env: { ...desktop.env, ...electronEnv }, extendEnv: false, timeout: 40_000 },
  );
  expect(JSON.parse(stdout)).toEqual({ neverShown: 0, shown: 1, hidden: 0 });
});
