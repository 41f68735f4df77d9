// Reads a host's mounts, to know which paths may hang.
export interface Mount {
  path: string;
  /** It is served over a network or by a program, either of which can stop answering. */
  canHang: boolean;
}

const CAN_HANG =
  /fuse|^(?:nfs|cifs|smb|afp|webdav|ftp|9p|virtiofs|vboxsf|ceph|lustre|gpfs|beegfs|afs|autofs)/;

/** Reads Linux's /proc/mounts, or what `mount` prints on macOS and BSD. */
export function parseMounts(text: string): Mount[] {
  const unescaped = (path: string): string =>
    path.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
  return text.split('\n').flatMap((line) => {
    const [, path, type = ''] =
      /^\S+ (\/\S*) (\S+) \S+ \d+ \d+$/.exec(line) ?? / on (\/.*) \(([^,)]+)/.exec(line) ?? [];
    return path ? { path: unescaped(path), canHang: CAN_HANG.test(type) } : [];
  });
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '/' || path === folder || path.startsWith(`${folder}/`);
}

/** The innermost mount that holds a path. Of two on the same folder, the later one wins. */
export function mountOf(path: string, mounts: Mount[]): Mount | undefined {
  const holding = mounts.filter((mount) => isWithin(path, mount.path));
  return holding.sort((a, b) => a.path.length - b.path.length).at(-1);
}
