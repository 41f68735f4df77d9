import { linux } from './linux';
import type { Platform } from './platform';
import { posix } from './posix';

/** Any other Unix: the desktops of Linux, without its /proc. */
export const bsd: Platform = {
  ...linux,
  ...posix,
  electron: { ...linux.electron, condaForgeArchitectures: [], needsSystemCheck: false },
};
