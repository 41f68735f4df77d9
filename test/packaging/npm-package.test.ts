import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, it } from 'vitest';
import { version } from '../../package.json';
import {
  BUILD_LIMIT_MS,
  copySources,
  installGlobally,
  expectAppToWork,
  expectStatusToWork,
  scratchFolder,
} from './support';

const folder = scratchFolder();
let panelight: string;

beforeAll(async () => {
  const copy = join(folder, 'copy');
  copySources(copy);
  await symlink(resolve('node_modules'), join(copy, 'node_modules'));
  await mkdir(join(copy, 'dist'));
  await writeFile(join(copy, 'dist/chunk-STALE.js'), '');
  await execa('npm', ['pack', '--pack-destination', folder], { cwd: copy });

  panelight = await installGlobally(folder, join(folder, `panelight-${version}.tgz`));
}, BUILD_LIMIT_MS);

it('holds nothing from an earlier build', async () => {
  const files = await readdir(join(folder, 'prefix/lib/node_modules/panelight/dist'));
  expect(files).toContain('cli.js');
  expect(files).not.toContain('chunk-STALE.js');
});

it('prints its version', async () => {
  expect((await execa(panelight, ['--version'], { cwd: folder })).stdout).toBe(version);
});

it('reads tmux', async () => {
  await expectStatusToWork(panelight, []);
});

it('starts the tray app', async () => {
  await expectAppToWork(panelight, []);
});
