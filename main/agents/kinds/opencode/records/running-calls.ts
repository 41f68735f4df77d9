// The calls that opencode's database shows as running, one of which a dialog may be for.
import type { Files } from '../../../../hosts/host';
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { fields, text, type Fields } from '../../../records/json-fields';
import { editBody, toolBody } from '../../../records/request-bodies';
import { commandBody, questionRequest } from './requests';
import type { StoredMessage } from './session-store';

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
  return editBody(files, cwd, {
    file_path: input.filePath,
    ...(tool === 'write' && { content: input.content }),
    old_string: input.oldString,
    new_string: input.newString,
    replace_all: input.replaceAll,
  });
}
