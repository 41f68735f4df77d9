// npm run screenshot: the README's picture, from the real app running its demo.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { STATES } from '../../main/model/states';
import { createScene, driveApp } from './app';
import { ROOT } from './stage';
import { until } from './until';

const { stage, desktop, end } = await createScene();
try {
  const { app, popover, popoverState, openPopover } = await driveApp(stage, desktop);
  const request = (name: string) => popover.evaluate(`window.panelight.request('${name}')`);
  await request('startDemo');
  await until('every state', async () => {
    const { agents } = (await request('getView')).value.board;
    return STATES.every((state) => agents.some((agent) => agent.state === state));
  });
  await openPopover();
  const shots = [];
  for (const theme of ['light', 'dark']) {
    await app.evaluate(({ nativeTheme }, source) => (nativeTheme.themeSource = source), theme);
    await popover.waitForFunction(`matchMedia('(prefers-color-scheme: ${theme})').matches`);
    // The queue in one picture, and the list below it in the other.
    if (theme === 'dark') await popover.locator('.row').last().scrollIntoViewIfNeeded();
    const { width, height } = await popoverState();
    const session = await popover.context().newCDPSession(popover);
    const clip = { x: 0, y: 0, width, height, scale: 2 };
    const { data } = await session.send('Page.captureScreenshot', { clip });
    shots.push(join(stage.dir, `${theme}.png`));
    writeFileSync(shots.at(-1), data, 'base64');
  }
  mkdirSync(join(ROOT, 'docs/images'), { recursive: true });
  const frame = '-bordercolor #8884 -border 2 -bordercolor none -border 20 +append -strip'.split(
    ' ',
  );
  await execa('/usr/bin/convert', [...shots, ...frame, join(ROOT, 'docs/images/popover.png')]);
} finally {
  await end();
}
