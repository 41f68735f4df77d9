// Makes the body of a request from a tool call's arguments, which most kinds name alike.
import { posix } from 'node:path';
import type { Files } from '../../hosts/host';
import { MAX_BODY_LENGTH, type RequestBody } from '../../model/request';
import { items, text, type Fields } from './json-fields';
import { readWhole } from './json-file-cache';

/** Comparing takes time in the square of the number of changed lines. */
const MAX_CHANGED_LINES = 2000;

export function toolBody(name: string, input: Fields): RequestBody {
  return { form: 'tool', name, input: JSON.stringify(input, null, 2) };
}

export function questionsBody(input: Fields): RequestBody {
  const questions = items(input.questions).map(({ question, multiSelect, options }) => ({
    question: text(question) ?? '',
    multiple: multiSelect === true,
    options: items(options).map(({ label, description }) => ({
      label: text(label) ?? '',
      description: text(description),
    })),
  }));
  return { form: 'questions', questions };
}

/**
 * What writing `content`, or replacing `old_string`, would do to the file as it is now. Null if
 * that cannot be said exactly.
 */
export async function editBody(
  files: Files,
  cwd: string | null,
  input: Fields,
): Promise<RequestBody | null> {
  const named = text(input.file_path);
  if (named === null || named.startsWith('~') || (cwd === null && named[0] !== '/')) return null;
  const path = posix.resolve(cwd ?? '/', named);
  const before = (await readWhole(files, path).catch(() => null))?.replaceAll('\r\n', '\n');
  const after = before === undefined ? null : edited(before, input);
  const diff = before === undefined || after === null ? null : await hunksOf(before, after);
  return diff === null ? null : { form: 'edit', files: [{ path, diff }] };
}

function edited(before: string, input: Fields): string | null {
  const { content, old_string: from, new_string: to } = input;
  if (typeof content === 'string') return content;
  if (typeof from !== 'string' || typeof to !== 'string') return null;
  if (from === '') return before === '' ? to : null;
  const parts = before.split(from);
  const isForAll = input.replace_all === true || input.allow_multiple === true;
  const isTooLong = (parts.length - 1) * to.length > MAX_BODY_LENGTH;
  return parts.length === 2 || (parts.length > 2 && isForAll && !isTooLong) ? parts.join(to) : null;
}

async function hunksOf(before: string, after: string): Promise<string | null> {
  const { structuredPatch } = await import('diff');
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch('', '', before, after, '', '', options);
  // An empty range is named by the line before it.
  const range = (start: number, lines: number): string => `${lines ? start : start - 1},${lines}`;
  const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
  return hunks?.join('\n') ?? null;
}
