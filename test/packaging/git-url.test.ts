import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { beforeAll, it } from 'vitest';
import {
  BUILD_LIMIT_MS,
  copySources,
  expectAppToWork,
  expectStatusToWork,
  installGlobally,
  scratchFolder,
} from './support';

// npm cannot take a git URL that has a space in it.
const folder = scratchFolder('pl-git-');
let panelight: string;

beforeAll(async () => {
  const repository = join(folder, 'repository');
  copySources(repository);
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: repository,
      env: { GIT_CONFIG_GLOBAL: '/dev/null' },
    });
  await git('init');
  await git('add', '.');
  await git('commit', '--message=Sources');
  const url = `git+${pathToFileURL(repository)}`;
  const packed = await execa('npm', ['pack', '--silent', '--prefer-offline', url], { cwd: folder });
  panelight = await installGlobally(folder, join(folder, packed.stdout));
  await rm(repository, { recursive: true });
}, BUILD_LIMIT_MS);

it('reads tmux', async () => {
  await expectStatusToWork(panelight, []);
});

it('starts the tray app', async () => {
  await expectAppToWork(panelight, []);
});
