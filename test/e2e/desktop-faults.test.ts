import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createScene, driveApp } from '../support/app';
import { DISK, DISK_FAULTS, faultyDisk } from '../support/disk';
import { expectNoOrphans, markOf, ordeal } from '../support/ordeal';
import { CLI, QUESTION } from '../support/stage';
import { until } from '../support/until';

async function useOrdeal() {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const { stage, desktop, tint } = scene;
  const trial = await ordeal(stage);
  const { asker, worker, alerted } = trial;
  const banners = async () =>
    (await desktop.notifications()).history.map(({ body }) => body.slice(0, 7));

  async function start({ env = {}, via = [] } = {}) {
    const marked = { ...stage, env: { ...stage.env, ...markOf(stage), ...env } };
    const driven = await driveApp(marked, desktop, [], via);
    const { app, board } = driven;
    const problems = async () => (await board()).problems.map(({ code }) => code);
    await trial.toldOf(asker);
    return {
      ...driven,
      problems,
      async expectRecovery(shown = ['Run the', 'How sho']) {
        worker.paint(QUESTION);
        await trial.toldOf(worker);
        await expect.poll(problems).toEqual([]);
        expect((await board()).agents).toMatchObject([{ state: 'blocked' }, { state: 'blocked' }]);
        await expect.poll(tint).toBe('red');
        await expect.poll(banners).toEqual(shown);
        await expectNoOrphans(stage, app.process().pid, () => app.close());
        expect(alerted()).toEqual([`blocked ${asker.pane}`, `blocked ${worker.pane}`]);
      },
    };
  }
  return { ...scene, asker, worker, start };
}

describe('the tray app under faults', { timeout: 120_000 }, () => {
  it('logs a crash of the popover, keeps its icon true, and opens a new one', async () => {
    const { stage, tint, start } = await useOrdeal();
    const { app, page, popover, openPopover, expectRecovery } = await start();
    await app.evaluate(({ webContents }) => {
      for (const contents of webContents.getAllWebContents())
        process.kill(contents.getOSProcessId(), 'SIGKILL');
    });
    await until('the page to go', () => popover.isClosed());
    expect(readFileSync(join(stage.home, 'panelight.log'), 'utf8')).toContain('page gone: killed');
    await expect.poll(tint).toBe('red');
    await openPopover();
    await (await page('popover')).locator('.need[data-state=blocked]').waitFor();
    await expectRecovery();
  });

  it('says so while there is no notification daemon, and uses one that comes', async () => {
    const { desktop, tint, start } = await useOrdeal();
    await desktop.stopNotifier();
    const { problems, expectRecovery } = await start();
    await expect.poll(problems).toEqual(['notifications-failed']);
    await expect.poll(tint).toBe('red');
    await desktop.startNotifier();
    // The alert is tried again, which clears the problem.
    await expect.poll(problems).toEqual([]);
    // The bus also carries the calls that nobody answered.
    const { history } = await desktop.notifications();
    await expectRecovery([...history.map(() => 'Run the'), 'How sho']);
  });

  it('says so when there is no session bus', async () => {
    const { stage, tint, start } = await useOrdeal();
    const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${stage.dir}/no-bus` };
    await expect.poll((await start({ env })).problems).toEqual(['notifications-failed']);
    await expect.poll(tint).toBe('red');
  });

  it.each(DISK_FAULTS)(
    `starts on a disk that is %s, and saves once it can (${DISK})`,
    async (fault) => {
      const { stage, start } = await useOrdeal();
      const disk = await faultyDisk(stage, fault);
      const settings = readFileSync(stage.settingsFile, 'utf8');
      await disk.fail();
      const { popover, popoverState, problems, expectRecovery } = await start(disk);
      await expect.poll(problems).toEqual(['state-unsaved']);
      expect(await popover.evaluate("window.panelight.request('saveSettings', {})")).toMatchObject({
        ok: false,
        message: expect.stringMatching(/no space|read-only|permission denied/),
      });
      expect(readFileSync(stage.settingsFile, 'utf8')).toBe(settings);
      // A second start finds the first.
      const [file, ...args] = [...disk.via, process.execPath, CLI];
      await execa(file, args, { env: stage.env, extendEnv: false, timeout: 30_000 });
      await until('the popover', async () => (await popoverState()).visible);
      await popover.evaluate("window.panelight.request('hidePopover')");
      await disk.mend();
      await expectRecovery();
      expect(readFileSync(join(stage.home, 'facts.json'), 'utf8')).toContain('blocked');
    },
  );

  it('takes the colour off its icon while it can read nothing', async () => {
    const { stage, asker, tint, start } = await useOrdeal();
    const server = Number(await stage.format(asker.pane, '#{pid}'));
    const { problems, expectRecovery } = await start();
    await expect.poll(tint).toBe('red');
    process.kill(server, 'SIGSTOP');
    stage.onEnd(() => process.kill(server, 'SIGCONT'));
    await expect.poll(problems).toEqual(['tmux-hung']);
    await expect.poll(tint).toBe('none');
    process.kill(server, 'SIGCONT');
    await expect.poll(tint).toBe('red');
    await expectRecovery();
  });

  it('reads nothing while the machine sleeps, beside a `watch` that stays silent', async () => {
    const { stage, worker, start } = await useOrdeal();
    const { app, board, expectRecovery } = await start();
    await expect.poll(() => stage.format(worker.pane, '#{@agent-state}')).toBe('working');
    await app.evaluate(({ powerMonitor }) => powerMonitor.emit('suspend'));
    const reader = await stage.watch('--notify');
    worker.paint(QUESTION);
    await reader.reaches(worker, 'blocked');
    expect(reader.stderr()).toContain('Another Panelight is running');
    expect(await stage.format(worker.pane, '#{@agent-state}')).toBe('working');
    expect((await board()).agents.map(({ state }) => state).sort()).toEqual(['blocked', 'working']);
    await app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
    await expectRecovery();
  });

  it('leaves no process behind when it is killed', async () => {
    const { stage, start } = await useOrdeal();
    const { app } = await start();
    const pid = await app.evaluate(() => process.pid);
    await expectNoOrphans(stage, pid, async () => process.kill(pid, 'SIGKILL'));
  });
});
