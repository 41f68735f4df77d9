// The calls that opencode's database shows as running, one of which a dialog may be for.
import type { Files } from '../../../../hosts/host';
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { fields, text, type Fields } from '../../../records/json-fields';
import { editBody, toolBody } from '../../../records/request-bodies';
import { commandBody, questionRequest } from './requests';
import type { StoredMessage } from './session-store';

export function isRunning({ state }: Fields): boolean {
  return fields(state).status === 'running';
}

export async function runningCalls(
  files: Files,
  cwd: string,
  messages: StoredMessage[],
): Promise<NativeRequest[]> {
  const requests: NativeRequest[] = [];
  const running = messages.flatMap(({ parts }) =>
    parts.filter(isRunning).map((call) => ({ call, deniesOthers: othersAsking(call, parts) })),
  );
  for (const { call, deniesOthers } of running) {
    const { callID, tool, state } = call;
    const [id, name, input] = [
      text(callID) ?? '',
      text(tool) ?? 'tool',
      fields(fields(state).input),
    ];
    if (tool === 'question') {
      requests.push({ ...questionRequest({ ...input, id }), hasChannel: false });
      continue;
    }
    // opencode may correct an edit to fit the file, so its arguments alone are not exact.
    const exact = await bodyOf(files, cwd, name, input);
    const body = exact ?? toolBody(name, input);
    const isExact = exact !== null;
    requests.push({ id, type: 'permission', body, isExact, hasChannel: false, deniesOthers });
  }
  return requests;
}

/** The database does not tell a call that waits for permission from one at work, so both count. */
function othersAsking(call: Fields, parts: Fields[]): number {
  const mayAsk = ({ tool }: Fields): boolean => tool !== 'question' && tool !== 'task';
  return parts.filter((other) => other !== call && isRunning(other) && mayAsk(other)).length;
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
