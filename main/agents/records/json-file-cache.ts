import type { Files } from '../../hosts/host';
import { parse, type Fields } from './json-fields';

const MAX_BYTES = 2 ** 20;

/** Small JSON files, each read again only when it has changed. */
export class JsonFileCache {
  private readonly known = new Map<string, { stamp: string; content: Fields }>();

  constructor(private readonly files: Files) {}

  async read(path: string, notBefore = 0): Promise<Fields | null> {
    const stat = await this.files.stat(path);
    if (stat === null || stat.modifiedAt < notBefore) return null;
    const stamp = `${stat.size} ${stat.modifiedAt}`;
    // A file can change twice in one tick of its clock, which on another host is a second.
    const tickMs = stat.modifiedAt % 1000 === 0 ? 2000 : 50;
    const settled = Math.abs(Date.now() - stat.modifiedAt) > tickMs;
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.content;
    // It may have grown since it was measured.
    const length = Math.min(stat.size + 4096, MAX_BYTES);
    const content = parse((await this.files.read(path, 0, length))?.toString());
    if (settled) this.known.set(path, { stamp, content });
    return content;
  }
}

/** Empty if there is no such file. Null if it is a folder, or too large to hold. */
export async function readWhole(files: Files, path: string): Promise<string | null> {
  const stat = await files.stat(path);
  if (stat?.isFolder || (stat?.size ?? 0) > MAX_BYTES) return null;
  // A pipe or a device has no size, and reading it would take what is meant for another.
  if (!stat?.size) return '';
  return (await files.read(path, 0, stat.size))?.toString() ?? null;
}
