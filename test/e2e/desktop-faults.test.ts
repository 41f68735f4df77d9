import { describe, expect, it, onTestFinished } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { family } from '../bench/usage';
import { createScene, driveApp, startApp } from '../support/app';
import { BLOCKED, QUESTION } from '../support/stage';
import { until } from '../support/until';

async function useScene() {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  return scene;
}

describe('the tray app under faults', { timeout: 120_000 }, () => {
  it('keeps its icon true through a crash of the popover, and opens a new one', async () => {
    const { stage, desktop, tint } = await useScene();
    const agent = await stage.agent();
    const { app, page, popover, openPopover } = await driveApp(stage, desktop);
    await app.evaluate(({ webContents }) => {
      for (const contents of webContents.getAllWebContents())
        process.kill(contents.getOSProcessId(), 'SIGKILL');
    });
    await until('the page to go', () => popover.isClosed());
    agent.paint(BLOCKED);
    await expect.poll(tint).toBe('red');
    await openPopover();
    await (await page('popover')).locator('.card[data-state=blocked]').waitFor();
  });

  it('says so when no notification can be shown', async () => {
    const { stage, desktop, tint } = await useScene();
    await stage.agent({ shows: BLOCKED });
    const noDaemon = `unix:path=${stage.dir}/no-bus`;
    const { popover } = await driveApp(
      { ...stage, env: { ...stage.env, DBUS_SESSION_BUS_ADDRESS: noDaemon } },
      desktop,
    );
    await expect
      .poll(
        async () =>
          (await popover.evaluate("window.panelight.request('getView')")).value.board.problems,
      )
      .toMatchObject([{ code: 'notifications-failed' }]);
    await expect.poll(tint).toBe('red');
  });

  it('reads nothing while the machine sleeps, and repeats nothing when it wakes', async () => {
    const { stage, desktop } = await useScene();
    const [, other] = [await stage.agent({ shows: BLOCKED }), await stage.agent()];
    const { app } = await driveApp(stage, desktop);
    const bodies = async () =>
      (await desktop.notifications()).history.map(({ body }) => body.slice(0, 7));
    await expect.poll(bodies).toEqual(['Run the']);
    await app.evaluate(({ powerMonitor }) => powerMonitor.emit('suspend'));
    const reader = await stage.watch();
    other.paint(QUESTION);
    await reader.reaches(other, 'blocked');
    expect(await stage.format(other.pane, '#{@agent-state}')).toBe('working');
    await app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
    await expect.poll(bodies).toEqual(['Run the', 'How sho']);
  });

  it('leaves no process behind when it is killed', async () => {
    const { stage, desktop, tint } = await useScene();
    await stage.agent();
    const app = await startApp(stage, desktop);
    await expect.poll(tint).toBe('yellow');
    const [, electron, ...helpers] = family(app.pid);
    process.kill(electron, 'SIGKILL');
    const { processes } = localHost(stage.env);
    const alive = async () =>
      (await Promise.all(helpers.map((pid) => processes.startOf(pid)))).filter(Boolean);
    await expect.poll(alive).toEqual([]);
  });

  it('lets no page leave for another address', async () => {
    const { stage, desktop } = await useScene();
    const { app } = await driveApp(stage, desktop);
    const refused = await app.evaluate(({ webContents }) => {
      const [contents] = webContents.getAllWebContents();
      void contents.executeJavaScript("location.href = 'panelight://app/preferences/index.html'");
      return new Promise((resolve) =>
        contents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
      );
    });
    expect(refused).toBe(true);
  });
});
