// The real electron-builder makes Panelight.app from the skeleton of a macOS release, whose program
// runs this system's Electron. `codesign` and `open` are played by scripts.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { openBundle } from '../../main/cli/open-bundle';
import { obtainMacApp } from '../../main/cli/runtime/mac-app';
import { shellQuote } from '../../main/hosts/shell';
import { tintOf } from '../support/app';
import { startDesktop } from '../support/desktop';
import { electronArgs, electronEnv, electronPath } from '../support/electron';
import { fakeTools } from '../support/fake-tools';
import { asking, ROOT } from '../support/stage';
import { useStage } from '../support/use-stage';
import { BUILD_LIMIT_MS, scratchFolder } from './support';

const scratch = scratchFolder();
const electron = join(scratch, 'electron');
const OPEN =
  'errors=$3 app=$4; shift 5; "$app/Contents/MacOS/Panelight" "$@" >/dev/null 2>"$errors" &';

function write(path: string, text: string) {
  fs.mkdirSync(join(electron, path, '..'), { recursive: true });
  fs.writeFileSync(join(electron, path), text, { mode: 0o755 });
}

beforeAll(() => {
  const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>CFBundleIdentifier</key><string>com.github.Electron</string></dict></plist>`;
  const helper = 'Electron.app/Contents/Frameworks/Electron Helper.app/Contents';
  const command = [electronPath, ...electronArgs].map(shellQuote).join(' ');
  write('version', '44.0.0');
  write('Electron.app/Contents/Info.plist', plist);
  write('Electron.app/Contents/Resources/default_app.asar', '');
  write(
    'Electron.app/Contents/MacOS/Electron',
    `#!/bin/sh\nexec ${command} "\${0%/*}/../Resources/app" "$@"\n`,
  );
  write(`${helper}/Info.plist`, plist);
  write(`${helper}/MacOS/Electron Helper`, '');
});

async function obtain({ packageRoot = ROOT, folder = 'app', codesign = '' } = {}) {
  const tools = fakeTools({ codesign });
  vi.stubEnv('PATH', `${tools.PATH}:${process.env.PATH}`);
  const request = { electron, packageRoot, folder: join(scratch, folder), say: () => undefined };
  const bundle = await obtainMacApp(request).finally(() => vi.unstubAllEnvs());
  return { bundle, signings: tools.calls('codesign') };
}

/** A package that is installed with npm, and so has no electron-builder. */
function installedPackage(name: string, main: string) {
  const root = join(scratch, name);
  fs.mkdirSync(join(root, 'dist/icons'), { recursive: true });
  fs.copyFileSync(join(ROOT, 'dist/icons/app.icns'), join(root, 'dist/icons/app.icns'));
  fs.writeFileSync(join(root, 'dist/main.mjs'), main);
  return root;
}

async function stageWithOpen(open = OPEN) {
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const stage = useStage({ ...desktop.env, ...electronEnv });
  const env = { ...stage.env, PATH: `${fakeTools({ open }).PATH}:${stage.env.PATH}` };
  return { desktop, stage, env };
}

it('builds a signed app with an identity of its own', { timeout: BUILD_LIMIT_MS }, async () => {
  const { bundle, signings } = await obtain();
  const plist = fs
    .readFileSync(join(bundle, 'Contents/Info.plist'), 'utf8')
    .replace(/>\s+</g, '><');
  expect(plist).toContain('CFBundleIdentifier</key><string>app.panelight.Panelight<');
  expect(plist).toContain('LSUIElement</key><true/>');
  expect(plist).toContain('NSUserNotificationAlertStyle</key><string>alert<');
  expect(plist).toContain('NSAppleEventsUsageDescription</key><string>Panelight');
  expect(fs.readFileSync(join(bundle, 'Contents/Resources/icon.icns'), 'latin1')).toMatch(/^icns/);
  expect(signings).toEqual([
    ['--force', '--deep', '--sign', '-', expect.stringMatching(/Panelight\.app$/)],
  ]);
});

it('serves another copy of Panelight with the same signature', async () => {
  const packageRoot = installedPackage('other', '');
  expect((await obtain({ packageRoot })).signings).toEqual([]);
  expect(fs.readlinkSync(join(scratch, 'app/package'))).toBe(packageRoot);
});

it('runs the clone, lets a second start end at once, and quits when told', async () => {
  const { bundle } = await obtain();
  const { desktop, stage, env } = await stageWithOpen();
  await stage.agent({ shows: asking('make') });
  const app = openBundle(bundle, [], env);
  onTestFinished(app.stop);
  await Promise.race([app.ended, expect.poll(() => tintOf(desktop)).toBe('red')]);
  await openBundle(bundle, [], env).ended;
  expect(await tintOf(desktop)).toBe('red');
  app.stop();
  await app.ended;
  await expect.poll(desktop.trayIcon).toBeNull();
  expect(fs.existsSync(join(stage.env.PANELIGHT_HOME, 'owner.json'))).toBe(false);
});

it('says why the app did not open', async () => {
  const { env } = await stageWithOpen('echo "its executable is missing" >&2; exit 1');
  await expect(openBundle('/x.app', [], env).ended).rejects.toThrow('its executable is missing');
});

it(
  'has npm fetch the builder for an installed package, and keeps no app that is not signed',
  { timeout: BUILD_LIMIT_MS },
  async () => {
    const request = { packageRoot: installedPackage('global', ''), folder: 'unsigned' };
    const codesign = 'echo "no signature" >&2; exit 1';
    await expect(obtain({ ...request, codesign })).rejects.toThrow('no signature');
    expect(fs.readdirSync(join(scratch, 'unsigned'))).toEqual([]);
  },
);
