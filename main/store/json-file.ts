import { readFileSync, statSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import type { z } from 'zod';
import { messageOf } from '../model/wording';

const MAX_MEGABYTES = 4;

/** A file's text, without a byte-order mark. */
export function readText(path: string): string {
  const stats = statSync(path);
  if (stats.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_MEGABYTES} MB`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not saved as UTF-8 text', { cause });
  }
}

/** Undefined if there is no such file, or it is blank. */
export function readJson(path: string): unknown {
  if (stampOf(path) === null) return undefined;
  const text = readText(path);
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not valid JSON (${messageOf(cause)})`, { cause });
  }
}

/** For Panelight's own short-lived files, where one that cannot be read is as good as none. */
export function readIfValid<Value>(path: string, schema: z.ZodType<Value>): Value | null {
  try {
    return schema.parse(readJson(path));
  } catch {
    return null;
  }
}

/** Whole or not at all, even if the process is killed meanwhile. */
export function writeJson(path: string, value: unknown): void {
  writeFileSync(path, `${JSON.stringify(value)}\n`, { mode: 0o600, fsync: false, timeout: 0 });
}

/** Changes whenever the file does. Null if there is no such file. */
export function stampOf(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : null;
  } catch (error) {
    return messageOf(error);
  }
}
