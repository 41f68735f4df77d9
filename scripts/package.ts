// Packages the built app into release/. Arguments go to electron-builder.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { findElectron } from '../main/cli/electron-runtime';
import { EXECUTABLE } from '../main/cli/runtime/cache';
import { findProgram } from './setup/system-packages.js';

const TARGET_FLAG = /^--(mac|linux|win|x64|arm64|ia32|armv7l|universal)$/;
const THIS_MACHINE = [
  { darwin: '--mac', win32: '--win' }[process.platform as string] ?? '--linux',
  `--${process.arch}`,
];

/** Spares electron-builder a download of its own, which has no fallback. */
async function ownRuntimeFlags(): Promise<string[]> {
  const folder = (await findElectron(console.error)).slice(0, -EXECUTABLE.length);
  const version = (await readFile(join(folder, 'version'), 'utf8')).trim();
  return [`--config.electronDist=${folder}`, `--config.electronVersion=${version}`];
}

const args = process.argv.slice(2);
const forThisMachine = args.every((arg) => !TARGET_FLAG.test(arg) || THIS_MACHINE.includes(arg));
const { exitCode } = await execa(
  'electron-builder',
  ['--publish=never', ...args, ...(forThisMachine ? await ownRuntimeFlags() : [])],
  {
    preferLocal: true,
    stdio: 'inherit',
    reject: false,
    env: {
      // At its default of 9, gzip takes minutes longer to save very little.
      ELECTRON_BUILDER_COMPRESSION_LEVEL: process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ?? '3',
      ELECTRON_BUILDER_7ZIP_PATH: process.env.ELECTRON_BUILDER_7ZIP_PATH ?? findProgram('7zz|7z'),
    },
  },
);
process.exitCode = exitCode ?? 1;
