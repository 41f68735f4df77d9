import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { shellQuote } from '../../../main/hosts/shell';
import type { Desktop } from '../../support/desktop';
import { electronEnv, electronPath } from '../../support/electron';
import { ROOT } from '../../support/stage';
import { writeFiles, type Scratch } from '../scratch';
import { until } from '../until';

export type StartedApp = Awaited<ReturnType<typeof npmStart>>;

/** Its Electron has a debugging port, which only tells where a button is. The pointer is real. */
export async function npmStart(scratch: Scratch, desktop: Desktop) {
  const runtime = join(scratch.root, 'runtime');
  await writeFiles(runtime, {
    electron: `#!/bin/sh\nexec ${shellQuote(electronPath)} --remote-debugging-port=0 --disable-gpu "$@"\n`,
  });
  await chmod(join(runtime, 'electron'), 0o755);
  const env = {
    ...desktop.env,
    ...scratch.env,
    ...electronEnv,
    PATH: process.env.PATH,
    ELECTRON_OVERRIDE_DIST_PATH: runtime,
    npm_config_update_notifier: 'false',
  };
  const npm = spawn('npm', ['start'], { cwd: ROOT, env, detached: true });
  const closed = once(npm, 'close');
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (text) => (output += text));

  const isOpen = async () =>
    (await desktop.xdotool('getactivewindow', 'getwindowname').catch(String)) === 'Panelight';

  async function popover() {
    const address = await until('Electron', () => /DevTools listening on (\S+)/.exec(output)?.[1]);
    const browser = await chromium.connectOverCDP(address);
    const page = await until('the popover', () =>
      browser
        .contexts()[0]
        ?.pages()
        .find((one) => one.url().includes('popover')),
    );
    return { browser, page };
  }

  return {
    output: () => output,
    popover,
    /** Opens the popover from the tray if need be, and clicks a button of the need that has this text. */
    async answer(text: string, label: RegExp) {
      if (!(await isOpen())) await desktop.clickTray();
      await until('the popover to open', isOpen);
      const { browser, page } = await popover();
      const need = page.locator('.need', { hasText: text });
      await until('the need to open', async () => {
        if ((await need.getAttribute('aria-expanded')) === 'true') return true;
        await need.dispatchEvent('click');
        return false;
      });
      const button = need.getByRole('button', { name: label });
      const middle = () =>
        button.evaluate((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return [screenX + x + width / 2, screenY + y + height / 2].map(Math.round);
        });
      await until('the pointer to rest on a button that is ready', async () => {
        await desktop.xdotool('mousemove', ...(await middle()));
        const isPointedAt = await button.evaluate((element) => element.matches(':hover'));
        return isPointedAt && button.isEnabled();
      });
      await desktop.xdotool('click', 1);
      await browser.close();
    },
    /** As Ctrl-C in its terminal does. */
    async stop() {
      if (npm.exitCode === null && npm.signalCode === null) process.kill(-npm.pid!, 'SIGINT');
      await closed;
    },
  };
}
