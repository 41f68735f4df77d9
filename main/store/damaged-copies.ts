// Backup copies of damaged files. They are kept beside the original and never overwritten.
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type * as z from 'zod';
import { readIfValid } from './json-file';

/** Oldest first. */
export function copiesOf(path: string): string[] {
  const [folder, prefix] = [dirname(path), `${basename(path)}.broken`];
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .filter((name) => name.startsWith(prefix) && /^(?:-\d+)?$/.test(name.slice(prefix.length)))
    .map((name) => join(folder, name))
    .sort((a, b) => numberOf(a) - numberOf(b));
}

function nextCopyOf(path: string): string {
  const last = copiesOf(path).at(-1);
  return last === undefined ? `${path}.broken` : `${path}.broken-${numberOf(last) + 1}`;
}

/**
 * Reuses the last copy if it is identical, because every process that reads the file calls this.
 */
export function keepCopy(path: string, bytes: Buffer): void {
  const last = copiesOf(path).at(-1);
  if (last !== undefined && fs.readFileSync(last).equals(bytes)) {
    return fs.utimesSync(last, new Date(), new Date());
  }
  const copy = nextCopyOf(path);
  const file = fs.openSync(copy, 'wx', 0o600);
  try {
    fs.writeFileSync(file, bytes);
  } catch (error) {
    fs.rmSync(copy);
    throw error;
  } finally {
    fs.closeSync(file);
  }
}

export function moveAside(path: string): void {
  const copy = nextCopyOf(path);
  fs.renameSync(path, copy);
  fs.utimesSync(copy, new Date(), new Date());
}

/**
 * Null if the file is missing, or damaged and so moved aside. Only for files that one process uses.
 */
export function readOrMoveAside<Value>(
  path: string,
  schema: z.ZodType<Value>,
  maxBytes?: number,
): Value | null {
  const value = readIfValid(path, schema, maxBytes);
  if (value === null && fs.existsSync(path)) moveAside(path);
  return value;
}

function numberOf(copy: string): number {
  return Number(/\d+$/.exec(copy)?.[0] ?? 1);
}
