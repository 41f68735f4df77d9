import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { execa } from 'execa';

const CACHE = envPaths('panelight-rig', { suffix: '' }).cache;

export interface Release {
  package: string;
  version: string;
}

export function installFolder({ package: name, version }: Release): string {
  return join(CACHE, `${name.replace('@', '').replace('/', '-')}-${version}`);
}

export async function newestVersion(name: string): Promise<string> {
  return (await execa('npm', ['view', name, 'version'])).stdout.trim();
}

export function isInstalled(release: Release): boolean {
  return existsSync(join(installFolder(release), 'complete'));
}

export async function install(release: Release): Promise<void> {
  const cwd = installFolder(release);
  const home = join(cwd, 'install-home');
  await rm(cwd, { recursive: true, force: true });
  await mkdir(home, { recursive: true });
  const manifest = { private: true, dependencies: { [release.package]: release.version } };
  await writeFile(join(cwd, 'package.json'), JSON.stringify(manifest));
  await execa('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd });

  // Only the maker's own script runs, and in a home of its own: some of them write into ~.
  const folder = join(cwd, 'node_modules', release.package);
  const { scripts } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  if (scripts?.postinstall) {
    const env = { HOME: home, PATH: process.env.PATH };
    await execa('sh', ['-c', scripts.postinstall], { cwd: folder, env, extendEnv: false });
  }
  await writeFile(join(cwd, 'complete'), '');
}
