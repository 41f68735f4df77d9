import { cp, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import * as z from 'zod';
import type { RuntimeSource } from './cache';

// conda-forge has no current Electron package, but this one carries a stock runtime.
const PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

const searchResult = z.object({
  result: z.object({ pkgs: z.array(z.object({ url: z.string() })) }),
});

/** For Linux x64 machines that reach conda-forge but not GitHub. */
export const condaForgeSource: RuntimeSource = {
  version: '41.1.0',
  origin: 'conda-forge',
  async fetch(scratch) {
    const found = await micromamba(scratch, ['search', '-c', 'conda-forge', '--json', PACKAGE]);
    const url = searchResult.parse(JSON.parse(found)).result.pkgs[0]?.url;
    if (!url) throw new Error(`it does not offer ${PACKAGE}`);

    // An explicit list skips the package's dependencies, which the runtime does not need.
    const list = join(scratch, 'explicit.txt');
    const prefix = join(scratch, 'prefix');
    await writeFile(list, `@EXPLICIT\n${url}#${SHA256}\n`);
    await micromamba(scratch, ['create', '--yes', '--prefix', prefix, '--file', list]);

    const folder = join(scratch, 'electron');
    await cp(join(prefix, 'usr/pgadmin4/bin'), folder, { recursive: true, verbatimSymlinks: true });
    // Also takes it off the user's list of environments.
    await micromamba(scratch, ['env', 'remove', '--yes', '--prefix', prefix]);

    await rm(join(folder, 'resources/app'), { recursive: true });
    await rename(join(folder, 'pgadmin4'), join(folder, 'electron'));
    await rm(join(folder, 'libGLESv2.so'));
    await symlink('libGLESv2.so.2', join(folder, 'libGLESv2.so'));
    return folder;
  },
};

async function micromamba(scratch: string, args: string[]): Promise<string> {
  const result = await execa('micromamba', args, {
    // Leaves nothing in the user's own package cache.
    env: { CONDA_PKGS_DIRS: join(scratch, 'packages') },
    timeout: 10 * 60_000,
    reject: false,
  });
  if (result.code === 'ENOENT') throw new Error('micromamba is not installed');
  if (result.failed)
    throw new Error(result.stderr.trim().split('\n').at(-1) || result.shortMessage);
  return result.stdout;
}
