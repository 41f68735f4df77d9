// Packages the built app into release/. Arguments go to electron-builder.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { findElectron } from '../main/cli/electron-runtime';
import { EXECUTABLE } from '../main/cli/runtime/cache';
import { findProgram } from './setup/system-packages.js';

const PLATFORM_FLAG = /^--(mac|linux|win|dir)$/;
const FOREIGN_FLAG = new RegExp(
  `^--(?!${process.arch}$)(mac|win|x64|arm64|ia32|armv7l|universal)$`,
);

/** Spares electron-builder a download of its own, which has no fallback. */
async function ownRuntimeFlags(): Promise<string[]> {
  const folder = (await findElectron(console.error)).slice(0, -EXECUTABLE.length);
  const version = (await readFile(join(folder, 'version'), 'utf8')).trim();
  return [`--config.electronDist=${folder}`, `--config.electronVersion=${version}`];
}

const args = process.argv.slice(2);
if (process.platform === 'linux') {
  // The AppImage and the deb need tools from GitHub, so they are built when asked for.
  if (!args.some((arg) => PLATFORM_FLAG.test(arg))) args.push('--linux', 'tar.gz');
  if (!args.some((arg) => FOREIGN_FLAG.test(arg))) args.push(...(await ownRuntimeFlags()));
}
// macOS shows no notification from an unsigned app. With a certificate, electron-builder also
// notarises if it finds Apple's credentials.
const signsAdHoc = !process.env.CSC_NAME && !process.env.CSC_LINK;
if (signsAdHoc) args.push('--config.mac.identity=-');

const { exitCode } = await execa('electron-builder', ['--publish=never', ...args], {
  preferLocal: true,
  stdio: 'inherit',
  reject: false,
  env: {
    // A secret that is not set arrives empty, which electron-builder would take for a path.
    CSC_LINK: process.env.CSC_LINK || undefined,
    // It would not sign for a pull request, to protect a certificate.
    ...(signsAdHoc && { CSC_FOR_PULL_REQUEST: 'true' }),
    // At its default of 9, gzip takes minutes longer to save very little.
    ELECTRON_BUILDER_COMPRESSION_LEVEL: process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ?? '3',
    ELECTRON_BUILDER_7ZIP_PATH: process.env.ELECTRON_BUILDER_7ZIP_PATH ?? findProgram('7zz|7z'),
  },
});
process.exitCode = exitCode ?? 1;
