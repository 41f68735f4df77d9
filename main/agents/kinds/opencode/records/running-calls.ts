// The calls that opencode's database shows as running, one of which a dialog may be for.
import { posix } from 'node:path';
import type { Files } from '../../../../hosts/host';
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { fields, text, type Fields } from '../../../records/json-fields';
import { hunksOf } from '../../../records/unified-diff';
import { commandBody, questionRequest, toolBody } from './requests';
import type { StoredMessage } from './session-store';

const MAX_FILE_BYTES = 512 * 1024;
const DIFF_LIMIT_MS = 100;

export async function runningCalls(
  files: Files,
  cwd: string,
  messages: StoredMessage[],
): Promise<NativeRequest[]> {
  const requests: NativeRequest[] = [];
  for (const { callID, tool, state } of messages.flatMap(({ parts }) => parts)) {
    const { status, input } = fields(state);
    if (status !== 'running') continue;
    const id = text(callID) ?? '';
    if (tool === 'question') {
      requests.push({ ...questionRequest({ ...fields(input), id }), hasChannel: false });
      continue;
    }
    const body = await bodyOf(files, cwd, text(tool) ?? 'tool', fields(input));
    if (body) requests.push({ id, type: 'permission', body, isExact: true, hasChannel: false });
  }
  return requests;
}

async function bodyOf(
  files: Files,
  cwd: string,
  tool: string,
  input: Fields,
): Promise<RequestBody | null> {
  if (tool === 'bash') return commandBody(text(input.command) ?? '', input);
  if (tool !== 'write' && tool !== 'edit') return toolBody(tool, input);
  const path = posix.resolve(cwd, text(input.filePath) ?? '');
  const stat = await files.stat(path);
  if (stat && (stat.isFolder || stat.size > MAX_FILE_BYTES)) return null;
  const before = stat?.size ? ((await files.read(path, 0, stat.size))?.toString() ?? '') : '';
  const after = tool === 'write' ? (text(input.content) ?? '') : edited(before, input);
  if (after === null) return null;
  const { createPatch } = await import('diff');
  const patch = createPatch(path, before, after, '', '', { timeout: DIFF_LIMIT_MS });
  return patch ? { form: 'edit', files: [{ path, diff: hunksOf(patch) }] } : null;
}

/** Null unless the old text is there exactly, since opencode then looks for something like it. */
function edited(before: string, { oldString, newString, replaceAll }: Fields): string | null {
  const pieces = typeof oldString === 'string' && oldString ? before.split(oldString) : [];
  const isFound = replaceAll === true ? pieces.length > 1 : pieces.length === 2;
  return isFound ? pieces.join(text(newString) ?? '') : null;
}
