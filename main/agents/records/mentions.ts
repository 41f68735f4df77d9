import type { Files } from '../../hosts/host';

const MAX_BYTES = 1024 * 1024;

/** Whether any of these settings files matches. One that is too large to read is taken to. */
export async function anyMentions(files: Files, paths: string[], what: RegExp): Promise<boolean> {
  const contents = await Promise.all(paths.map((path) => files.read(path, 0, MAX_BYTES)));
  return contents.some((one) => one && (one.length === MAX_BYTES || what.test(one.toString())));
}

/** A folder and all those above it, where a project's settings may lie. */
export function foldersUpFrom(folder: string): string[] {
  const names = folder.split('/').filter(Boolean);
  return names.map((_name, at) => `/${names.slice(0, at + 1).join('/')}`);
}
