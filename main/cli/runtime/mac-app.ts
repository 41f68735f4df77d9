// macOS shows notifications and grants permissions only to a signed app with an identity of its own.
// This builds one around Electron. It loads Panelight through a link outside the bundle, so an
// update leaves the signature, and with it the permissions, as they were.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { devDependencies } from '../../../package.json';
import identity from './app-identity.json';
import { inScratchFolder } from './cache';

interface AppRequest {
  /** The folder of an unpacked Electron release. */
  electron: string;
  /** The clone or the installed package that the app is to run. */
  packageRoot: string;
  /** Where the app is kept. */
  folder: string;
  say: (line: string) => void;
}

const BUNDLE = `${identity.productName}.app`;
const BUILD_LIMIT_MS = 10 * 60_000;

// It lies in Contents/Resources/app.
const ENTRY = `import { app, dialog } from 'electron';

try {
  await import(new URL('../../../../package/dist/main.mjs', import.meta.url));
} catch (error) {
  console.error(error);
  dialog.showErrorBox('Panelight has been moved or removed', 'Start it from a terminal once.');
  app.exit(1);
}
`;

const CONFIG = {
  ...identity,
  asar: false,
  npmRebuild: false,
  // It is signed below. Given "-", electron-builder takes any certificate whose name has a hyphen.
  mac: { ...identity.mac, identity: null },
};

/** The path of Panelight.app, which is built first if there is none for this Electron. */
export async function obtainMacApp(request: AppRequest): Promise<string> {
  const { electron, packageRoot, folder, say } = request;
  const version = (await readFile(join(electron, 'version'), 'utf8')).trim();
  const recipe = JSON.stringify([version, process.arch, CONFIG, ENTRY]);
  // Inside the bundle, so that it comes and goes with it.
  const stamp = `built-${createHash('sha256').update(recipe).digest('hex').slice(0, 16)}`;
  const bundle = join(folder, BUNDLE);
  const isBuilt = (): boolean => existsSync(join(bundle, 'Contents/Resources/app', stamp));

  await inScratchFolder(folder, async (scratch) => {
    if (!isBuilt()) {
      say(`Building ${BUNDLE}, so that macOS shows its notifications (once)…`);
      const built = await build(request, version, stamp, scratch);
      // Another run may have finished first, and be running from it.
      if (!isBuilt()) {
        await rm(bundle, { recursive: true, force: true });
        await rename(built, bundle);
      }
    }
    await symlink(packageRoot, join(scratch, 'package'));
    await rename(join(scratch, 'package'), join(folder, 'package'));
  });
  return bundle;
}

async function build(
  { electron, packageRoot }: AppRequest,
  electronVersion: string,
  stamp: string,
  scratch: string,
): Promise<string> {
  const project = join(scratch, 'project');
  const config = {
    ...CONFIG,
    electronDist: electron,
    electronVersion,
    icon: join(packageRoot, 'dist/icons/app.icns'),
    directories: { output: join(scratch, 'out') },
  };
  const { productName } = identity;
  const manifest = { name: 'panelight', productName, version: '1.0.0', main: 'main.mjs' };
  await mkdir(project);
  await writeFile(join(project, 'package.json'), JSON.stringify({ ...manifest, build: config }));
  await writeFile(join(project, 'main.mjs'), ENTRY);
  await writeFile(join(project, stamp), '');
  await run(
    [...builder(packageRoot), '--publish=never', '--mac', '--dir', `--${process.arch}`],
    project,
  );

  const bundle = join(scratch, 'out', process.arch === 'x64' ? 'mac' : 'mac-arm64', BUNDLE);
  await run(['codesign', '--force', '--deep', '--sign', '-', bundle], project);
  return bundle;
}

/** A clone has electron-builder. For an installed package, npm fetches it. */
function builder(packageRoot: string): string[] {
  try {
    const { resolve } = createRequire(join(packageRoot, 'package.json'));
    return [process.execPath, join(dirname(resolve('electron-builder/package.json')), 'cli.js')];
  } catch {
    return [
      'npm',
      'exec',
      '--yes',
      '--',
      `electron-builder@${devDependencies['electron-builder']}`,
    ];
  }
}

async function run([program = '', ...args]: string[], cwd: string): Promise<void> {
  const options = { cwd, all: true, stdin: 'ignore', timeout: BUILD_LIMIT_MS } as const;
  const { failed, all, shortMessage } = await execa(program, args, { ...options, reject: false });
  if (failed) throw new Error(all?.trim() || shortMessage);
}
