import { linux } from './linux';
import type { Platform } from './platform';
import { posix } from './posix';

/** Linux with only the means that a Mac has: no /proc, and no watch on a terminal. */
export const portable: Platform = { ...linux, ...posix };
