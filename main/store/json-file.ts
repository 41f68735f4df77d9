import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { oneLine } from '../model/text';
import { messageOf } from '../model/wording';
import { firstFaultIn } from './jsonc';
import { readText } from './read-text';
import { removeStaleTempFiles, writeAtomically } from './atomic-write';

/** Parses JSON, with an error message fit for the user. Returns undefined for blank text. */
export function parseJson(text: string): unknown {
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (cause) {
    // V8's message gives a character offset, which editors do not show, or quotes text that may
    // hold a secret. Both are replaced by a line number.
    const reason = oneLine(messageOf(cause))
      .replace(
        /(?: in JSON)? at position (\d+).*/,
        (_, at: string) => ` on line ${lineAt(text, Number(at))}`,
      )
      .replace(
        /^(Unexpected token '.*?'), .*/,
        (_, fault: string) => `${fault} on line ${lineAt(text, firstFaultIn(text))}`,
      );
    throw new Error(`it is not valid JSON (${reason.replace(/ is not valid JSON$/, '')})`, {
      cause,
    });
  }
}

function lineAt(text: string, index: number): number {
  return text.slice(0, index).split(/\r\n?|\n/).length;
}

/** Undefined if there is no such file, or it is blank. */
export function readJson(path: string, maxBytes?: number): unknown {
  return stampOf(path) === null ? undefined : parseJson(readText(path, maxBytes));
}

/** Null if the file is missing or invalid. Only for Panelight's own files that are safe to lose. */
export function readIfValid<Value>(
  path: string,
  schema: z.ZodType<Value>,
  maxBytes?: number,
): Value | null {
  try {
    return schema.parse(readJson(path, maxBytes));
  } catch {
    return null;
  }
}

/** Writes atomically, to a file that only the user can read. */
export function writeJson(path: string, value: unknown): void {
  writeAtomically(path, `${JSON.stringify(value)}\n`, { mode: 0o600, fsync: false });
  removeStaleTempFiles(dirname(path));
}

/** A fingerprint that changes whenever the file does. Null if there is no such file. */
export function stampOf(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : null;
  } catch (error) {
    return messageOf(error);
  }
}
