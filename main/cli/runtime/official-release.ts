import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { devDependencies } from '../../../package.json';
import type { RuntimeSource } from './cache';

/** These limit inactivity, not the whole download, so a slow connection still finishes. */
const TIME_LIMITS_MS = { lookup: 5000, connect: 5000, secureConnect: 5000, socket: 20_000 };

/** Electron's own download, checked against its published checksums. Honours ELECTRON_MIRROR. */
export const releaseSource: RuntimeSource = {
  version: devDependencies.electron,
  origin: 'its release page',
  async fetch(scratch) {
    const { default: get } = await import('@electron/get');
    const { extract } = await import('zip-lib');
    // The progress bar's timer outlives a failed download, and would hold the process for 30 s.
    process.env.ELECTRON_GET_NO_PROGRESS = '1';
    const archive = await get.downloadArtifact({
      version: this.version,
      artifactName: 'electron',
      cacheMode: get.ElectronDownloadCacheMode.ReadOnly,
      tempDirectory: scratch,
      downloadOptions: { quiet: true, timeout: TIME_LIMITS_MS },
    });
    // zip-lib refuses to write below a symlink, and a home folder can be one.
    const folder = join(await realpath(scratch), 'electron');
    await extract(archive, folder, { safeSymlinksOnly: true });
    return folder;
  },
};
