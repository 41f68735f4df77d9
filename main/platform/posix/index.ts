// What works on any Unix with its standard tools. Linux replaces most of it with reads of /proc.
import type { Platform } from '../platform';
import { watchPath } from '../watch-path';
import { PsTable } from './ps-table';
import { shellInspector } from './shell-inspector';
import { terminalsIn } from './terminals';

const MOUNTS_TIMEOUT_MS = 5000;

export const posix: Omit<Platform, 'name' | 'desktop' | 'tray' | 'notifications' | 'electron'> = {
  runsTmux: true,
  hasWsl: false,
  hasPosixShell: true,
  hasProcessGroups: true,
  socketsAreNamedPipes: false,

  processTable: (run) => new PsTable(run),
  // Each scan runs `ps` twice.
  processScanEveryMs: 4500,
  processInspector: shellInspector,

  async readMounts(run) {
    const script = 'cat /proc/mounts 2>/dev/null || /sbin/mount';
    return (await run(['sh', '-c', script], MOUNTS_TIMEOUT_MS)).stdout;
  },
  mountsEveryMs: 60_000,

  watchPath,
  canWatchTerminals: false,
  openTerminals: () => terminalsIn('/dev/pts', /^\d+$/),
};
