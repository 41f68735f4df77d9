import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, it } from 'vitest';
import { electronArgs } from '../support/electron';
import { BUILD_LIMIT_MS, expectAppToWork, expectStatusToWork, scratchFolder } from './support';

const output = scratchFolder();
const unpacked = join(
  output,
  process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
);
const executable = join(unpacked, 'panelight-app');

beforeAll(async () => {
  const args = ['scripts/package.ts', '--dir', `--config.directories.output=${output}`];
  await execa('tsx', args, { preferLocal: true });
}, BUILD_LIMIT_MS);

it('shows a blocked agent in the tray, and opens its popover', async () => {
  await expectAppToWork(executable, electronArgs);
});

it('runs the command line on its own Node', async () => {
  const cli = join(unpacked, 'resources/app/dist/cli.js');
  await expectStatusToWork(executable, [cli], { ELECTRON_RUN_AS_NODE: '1' });
});
