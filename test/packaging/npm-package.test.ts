import { cp, mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, it } from 'vitest';
import { version } from '../../package.json';
import { BUILD_LIMIT_MS, expectAppToWork, expectStatusToWork, scratchFolder } from './support';

const SOURCES = [
  'main',
  'renderer',
  'assets',
  'scripts',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
];

const folder = scratchFolder();
const prefix = join(folder, 'prefix');
const panelight = join(prefix, 'bin/panelight');

beforeAll(async () => {
  // Packing rebuilds dist/, which other tests are running, so it is done in a copy.
  const copy = join(folder, 'copy');
  for (const source of SOURCES) await cp(source, join(copy, source), { recursive: true });
  await symlink(resolve('node_modules'), join(copy, 'node_modules'));
  await mkdir(join(copy, 'dist'));
  await writeFile(join(copy, 'dist/chunk-STALE.js'), '');
  await execa('npm', ['pack', '--pack-destination', folder], { cwd: copy });

  const tarball = join(folder, `panelight-${version}.tgz`);
  const flags = ['--global', '--prefix', prefix, '--prefer-offline', '--no-audit', '--no-fund'];
  await execa('npm', ['install', ...flags, tarball], { cwd: folder });
}, BUILD_LIMIT_MS);

it('holds nothing from an earlier build', async () => {
  const files = await readdir(join(prefix, 'lib/node_modules/panelight/dist'));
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
