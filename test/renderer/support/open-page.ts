import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { _electron, type Locator, type Page } from 'playwright-core';
import type { View } from '../../../main/model/ipc';
import { startDisplay } from '../../support/display';
import { electronArgs, electronEnv, electronPath } from '../../support/electron';
import { until } from '../../support/until';

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Builds a page and the scripts that show it into a new folder. */
export async function bundle(name: string, scripts = ['host.ts', 'preload.ts']) {
  const outdir = await mkdtemp(join(tmpdir(), 'pl-page-'));
  await build({
    entryPoints: scripts.map(source),
    bundle: true,
    platform: 'node',
    external: ['electron'],
    outdir,
  });
  const folder = `../../../renderer/${name}`;
  await build({
    entryPoints: [source(`${folder}/index.tsx`)],
    bundle: true,
    outdir: join(outdir, name),
  });
  await copyFile(source(`${folder}/index.html`), join(outdir, name, 'index.html'));
  return outdir;
}

const patched = new WeakSet<Locator>();

/**
 * Playwright scrolls an element to another place each time that it retries a click. After a wait
 * for a dimmed button it would so move that button, and the click guard would refuse the click.
 */
function waitBeforeClicks(page: Page) {
  const locator: Locator = Object.getPrototypeOf(page.locator('body'));
  if (patched.has(locator)) return;
  patched.add(locator);
  for (const name of ['click', 'dblclick'] as const) {
    const act = locator[name];
    locator[name] = async function (this: Locator, options) {
      if (!options?.force) await until('an enabled element', () => this.isEnabled());
      return act.call(this, options);
    };
  }
}

export type OpenPage = Awaited<ReturnType<typeof openPage>>;

/** One of the pages in real Electron, with host.ts behind it. */
export async function openPage(name: 'popover' | 'preferences', extraArgs: string[] = []) {
  const folder = await bundle(name);
  const desktop = await startDisplay();
  const app = await _electron
    .launch({
      executablePath: electronPath,
      args: [
        ...electronArgs,
        '--disable-gpu',
        ...desktop.flags,
        ...extraArgs,
        join(folder, 'host.js'),
      ],
      env: { ...desktop.env, ...electronEnv, PAGE: name, TZ: 'UTC' },
    })
    .catch(async (error) => {
      await desktop.stop();
      throw error;
    });
  const page = await app.firstWindow();
  await page.waitForLoadState();
  page.setDefaultTimeout(20_000);
  waitBeforeClicks(page);
  // The tests press Control, and their views say Linux too.
  await page.addInitScript(`Object.defineProperty(navigator, 'platform', { value: 'Linux' })`);

  /** Exceptions, and anything that the content security policy refused. */
  const errors: string[] = [];
  // Electron answers a refusal to unload itself, and Playwright would try to as well.
  page.on('dialog', () => undefined);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));

  return {
    page,
    errors,
    async load(view: View) {
      await app.evaluate((_, view) => globalThis.host.load(view), view);
      await page.locator('h1').waitFor();
    },
    push: (view: View) => app.evaluate((_, view) => globalThis.host.push(view), view),
    show: () => app.evaluate(() => globalThis.host.show()),
    reply: (name: string, outcome) =>
      app.evaluate(
        (_, [name, outcome]) => void (globalThis.host.replies[name] = outcome),
        [name, outcome],
      ),
    /** Successful replies, by the name of their request. */
    async serve(values: Record<string, unknown>) {
      for (const [name, value] of Object.entries(values))
        await this.reply(name, { ok: true, value });
    },
    /** Keeps requests of this name waiting, and gives the function that replies to them. */
    async hold(name: string) {
      await app.evaluate((_, name) => {
        globalThis.host.replies[name] = new Promise((resolve) => (globalThis.release = resolve));
      }, name);
      return (outcome) => app.evaluate((_, outcome) => globalThis.release(outcome), outcome);
    },
    settings: () => app.evaluate(() => globalThis.host.view.settings),
    /** The payloads of each request of this name since the page was loaded. */
    async sent(name: string) {
      const requests = await app.evaluate(() => globalThis.host.requests);
      return requests.filter((request) => request.name === name).map(({ payload }) => payload);
    },
    async close() {
      await app.close();
      await desktop.stop();
      await rm(folder, { recursive: true, maxRetries: 5 });
    },
  };
}
