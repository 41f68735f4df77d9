import { expect, onTestFinished, test } from 'vitest';
import { createScene, driveApp } from '../../support/app';

test('after a sleep in which the display shrank, the popover opens inside it', async () => {
  const { stage, desktop, end } = await createScene();
  onTestFinished(end);
  const { app, popover, popoverState, openPopover } = await driveApp(stage, desktop);
  await openPopover();
  const before = await popoverState();
  await popover.evaluate("window.panelight.request('hidePopover')");

  // Xvfb keeps its size, so Electron's report of the display is changed instead.
  const workArea = { x: 100, y: 100, width: 500, height: 400 };
  await app.evaluate(({ powerMonitor, screen }, workArea) => {
    powerMonitor.emit('suspend');
    const display = { ...screen.getPrimaryDisplay(), workArea };
    screen.getPrimaryDisplay = screen.getDisplayMatching = () => display;
    powerMonitor.emit('resume');
  }, workArea);
  const isInside = ({ x, y, width, height }) =>
    x >= 100 && y >= 100 && x + width <= 600 && y + height <= 500;
  await app.evaluate(({ app }) => void app.emit('second-instance', {}, [], '', {}));
  expect(isInside(before)).toBe(false);
  await expect.poll(async () => isInside(await popoverState())).toBe(true);
});
