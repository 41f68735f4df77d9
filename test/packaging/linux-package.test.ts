import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { execa } from 'execa';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { startDesktop } from '../support/desktop';
import { electronArgs, electronEnv } from '../support/electron';
import { asking } from '../support/stage';
import { useStage } from '../support/use-stage';
import { BUILD_LIMIT_MS, expectAppToWork, expectStatusToWork, scratchFolder } from './support';

const folder = scratchFolder();
const unpacked = join(folder, 'unpacked');
const panelight = join(folder, 'link');

beforeAll(async () => {
  const output = join(folder, 'release');
  await execa('tsx', ['scripts/package.ts', `--config.directories.output=${output}`], {
    preferLocal: true,
    env: { ELECTRON_BUILDER_COMPRESSION_LEVEL: '1' },
  });
  const archive = join(
    output,
    readdirSync(output).find((name) => name.endsWith('.tar.gz')),
  );
  mkdirSync(unpacked);
  await execa('tar', ['-xzf', archive, '--strip-components=1'], { cwd: unpacked });
  symlinkSync(join(unpacked, 'panelight'), panelight);
}, BUILD_LIMIT_MS);

it('starts the tray app from a link to its launcher', async () => {
  await expectAppToWork(panelight, []);
});

it('runs the command line on its own Node', async () => {
  await expectStatusToWork(panelight, []);
});

it('has each fuse that electron-builder can set off, but the one that its command line needs', async () => {
  const wire = await getCurrentFuseWire(join(unpacked, 'panelight-app'));
  const names = Object.keys(FuseV1Options).filter((name) => Number.isNaN(Number(name)));
  const states = names.map((name) => [name, String.fromCharCode(wire[FuseV1Options[name]])]);
  expect(states.filter(([, state]) => state !== '0')).toEqual([['RunAsNode', '1']]);
});

it('holds a desktop entry, and the icon that it names', () => {
  const entry = join(unpacked, 'share/applications/app.panelight.Panelight.desktop');
  const [, icon] = /^Icon=(.*)$/m.exec(readFileSync(entry, 'utf8'));
  expect(existsSync(join(unpacked, `share/icons/hicolor/scalable/apps/${icon}.svg`))).toBe(true);
});

it('finds tmux and reads any text when started with a bare PATH and no locale', async () => {
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const stage = useStage(desktop.env);
  await stage.agent({ shows: asking('echo héllo 日本語'), cwd: stage.folder('café') });
  const bare = { PATH: stage.folder('empty'), SHELL: '/bin/false', LANG: undefined };
  const argv = [join(unpacked, 'panelight-app'), ...electronArgs];
  const app = await desktop.launch(argv, { ...stage.env, ...electronEnv, ...bare });
  stage.onEnd(() => desktop.end(app));
  await expect
    .poll(async () => (await desktop.notifications()).history)
    .toMatchObject([
      { summary: expect.stringContaining('café'), body: expect.stringContaining('héllo 日本語') },
    ]);
});
