// A tool call in a rollout, as the request that its dialog would make. Pure.
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { formOf } from '../../../records/form-questions';
import { parse, text, type Fields } from '../../../records/json-fields';
import { wholeFileDiff } from '../../../records/unified-diff';

const FILE_HEAD = /^\*\*\* (Add|Update|Delete) File: (.+)\n/m;
/** With one of these, more is run or granted than the command says. */
const BEYOND_COMMAND = ['shell', 'additional_permissions'];

export function requestOfCall(call: Fields): NativeRequest {
  const request = { id: text(call.call_id) ?? '', type: 'permission', hasChannel: false } as const;
  const exact = (body: RequestBody): NativeRequest => ({ ...request, body, isExact: true });
  const input = parse(call.arguments);
  if (call.name === 'request_user_input') {
    return {
      ...exact({ form: 'questions', questions: formOf(input.questions) }),
      type: 'question',
    };
  }
  if (call.name === 'apply_patch') return { ...request, ...patchOf(text(call.input) ?? '') };
  if (call.name === 'exec_command' && typeof input.cmd === 'string') {
    const [cwd, description] = [text(input.workdir), text(input.justification)];
    const isExact = BEYOND_COMMAND.every((key) => !input[key]);
    return { ...exact({ form: 'command', command: input.cmd, cwd, description }), isExact };
  }
  const name = [text(call.namespace), text(call.name)].filter(Boolean).join('.');
  const json = JSON.stringify(call.input ? { input: call.input } : input, null, 2);
  // A script makes calls of its own, and the dialog is for one of those.
  return { ...exact({ form: 'tool', name, input: json }), isExact: !call.input };
}

function patchOf(patch: string): Pick<NativeRequest, 'body' | 'isExact'> {
  const [start = '', ...parts] = patch
    .replace(/^\*\*\* End Patch\s*$(?![^])/m, '')
    .split(FILE_HEAD);
  const files = [];
  let isExact = start.trim() === '*** Begin Patch';
  for (let at = 0; at < parts.length; at += 3) {
    const [action, path = '', section = ''] = parts.slice(at, at + 3);
    const movedTo = /^\*\*\* Move to: (.+)\n/.exec(section);
    const lines = section.slice(movedTo?.[0].length).replace(/^\*\*\* End of File\n/m, '');
    // The patch does not hold what a deleted file had. Codex also takes looser heads than these.
    isExact &&= action !== 'Delete' && !/^\s*\*\*\* /m.test(lines);
    files.push({
      path: movedTo ? `${path} → ${movedTo[1]}` : path,
      diff:
        action === 'Add'
          ? wholeFileDiff('+', lines.replace(/^\+/gm, ''))
          : lines.replace(/\n$/, ''),
    });
  }
  return { body: { form: 'edit', files }, isExact };
}
