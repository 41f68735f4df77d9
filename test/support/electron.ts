import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { electronFlags, findElectron } from '../../main/cli/electron-runtime';
import { canSandbox } from '../../main/cli/runtime/linux-checks';

/** Resolved on import, under the real HOME, so that no scratch HOME downloads it again. */
export const electronPath = realpathSync(await findElectron(console.error));

/** The folder that Electron was unpacked into. */
export const electronDist =
  process.platform === 'darwin'
    ? dirname(dirname(dirname(dirname(electronPath))))
    : dirname(electronPath);

const noSandboxHere = process.platform === 'linux' && !(await canSandbox(electronPath));

/** Lets the CLI find Electron under a scratch HOME, and start it without asking for root. */
export const electronEnv: Record<string, string> = {
  ELECTRON_OVERRIDE_DIST_PATH: electronDist,
  ...(noSandboxHere && { ELECTRON_DISABLE_SANDBOX: '1' }),
};

/** The flags for a test that starts `electronPath` itself. */
export const electronArgs = electronFlags();
