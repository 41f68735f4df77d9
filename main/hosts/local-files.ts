// A read that hangs in this process blocks one of Node's four threads for ever, and Node waits for
// it at exit. So a file on a mount that can hang is read by a shell instead.
import { constants } from 'node:fs';
import { open, readdir, readlink, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Platform } from '../platform';
import { HungMountGuard, type Route } from './hung-mount-guard';
import type { Files } from './host';
import { mountOf, parseMounts, type Mount } from './mounts';
import { commandRunner, type Shell } from './shell';
import { filesThrough } from './shell-files';

const SLOW_MS = 1000;
const MAX_LINKS = 40;
const REMEMBERED_PATHS = 5000;

const direct: Files = {
  stat: (path) =>
    stat(path).then(
      (stats) => ({ size: stats.size, modifiedAt: stats.mtimeMs, isFolder: stats.isDirectory() }),
      () => null,
    ),
  async read(path, offset, length) {
    // Opening a named pipe would otherwise wait for a writer.
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => null);
    try {
      const part = await file
        ?.read(Buffer.allocUnsafe(length), 0, length, offset)
        .catch(() => null);
      return part?.buffer.subarray(0, part.bytesRead) ?? null;
    } finally {
      await file?.close();
    }
  },
  list: (folder) =>
    readdir(folder).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return [];
      throw error;
    }),
};

export function localFiles(platform: Platform, home: string, newShell: () => Shell): Files {
  if (!platform.hasPosixShell) return direct;
  const shell = newShell();
  const onDisk = withFallback(filesThrough(shell));
  const byMount = new Map<string, Files>();
  const routes = new Map<string, Promise<Route>>();
  let table = { text: '', mounts: [] as Mount[] };
  let last = { at: -Infinity, mounts: Promise.resolve(table.mounts) };

  async function readMounts(): Promise<Mount[]> {
    const text = await platform.readMounts(commandRunner(shell));
    if (text === table.text) return table.mounts;
    const all = parseMounts(text);
    // Panelight cannot run without its home anyway, and most of its reads are there.
    const own = mountOf(home, all);
    table = { text, mounts: all.map((one) => (one === own ? { ...one, canHang: false } : one)) };
    routes.clear();
    return table.mounts;
  }

  function mounts(): Promise<Mount[]> {
    const at = performance.now();
    if (at - last.at > platform.mountsEveryMs)
      last = { at, mounts: readMounts().catch(() => table.mounts) };
    return last.mounts;
  }

  async function findRoute(path: string, known: Mount[]): Promise<Route> {
    const found = await hangingMountOf(path, known);
    if (found === null) return { files: onDisk, path };
    const files = byMount.get(found.mount) ?? filesThrough(newShell());
    byMount.set(found.mount, files);
    return { files, path: found.path };
  }

  return new HungMountGuard(async (path) => {
    // The mounts are read again only for a new path, so polling the same files costs nothing extra.
    const remembered = routes.get(path);
    if (remembered) return remembered;
    const known = await mounts();
    if (routes.size > REMEMBERED_PATHS) routes.clear();
    const route = findRoute(path, known);
    routes.set(path, route);
    return route;
  }, mounts);
}

/** Follows links until the path enters a mount that can hang, without accessing that mount. */
async function hangingMountOf(
  path: string,
  mounts: Mount[],
  linksLeft = MAX_LINKS,
): Promise<{ mount: string; path: string } | null> {
  if (linksLeft === 0 || !mounts.some(({ canHang }) => canHang)) return null;
  const names = posix.resolve(path).split('/');
  const own = mountOf(path, mounts);
  if (own?.canHang) return { mount: own.path, path };
  for (let count = 2; count <= names.length; count++) {
    const part = names.slice(0, count).join('/');
    const target = mountOf(part, mounts)?.canHang ? null : await readlink(part).catch(() => null);
    if (target === null) continue;
    const next = posix.resolve(posix.dirname(part), target, ...names.slice(count));
    return hangingMountOf(next, mounts, linksLeft - 1);
  }
  return null;
}

/** Even a disk can hang. While a slow read is pending, all others use the fallback. */
function withFallback(fallback: Files): Files {
  let isStalled = false;
  function call<Value>(read: (files: Files) => Promise<Value>): Promise<Value> {
    if (isStalled) return read(fallback);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        isStalled = true;
        read(fallback).then(resolve, reject);
      }, SLOW_MS);
      const release = (): void => {
        clearTimeout(timer);
        isStalled = false;
      };
      read(direct).finally(release).then(resolve, reject);
    });
  }
  return {
    stat: (path) => call((files) => files.stat(path)),
    read: (path, offset, length) => call((files) => files.read(path, offset, length)),
    list: (folder) => call((files) => files.list(folder)),
  };
}
