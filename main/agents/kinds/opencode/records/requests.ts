// opencode's requests, as its API lists them. Pure.
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { formOf } from '../../../records/form-questions';
import { fields, items, text, type Fields } from '../../../records/json-fields';
import { toolBody } from '../../../records/request-bodies';
import { hunksOf } from '../../../records/unified-diff';

export function questionRequest({ id, questions }: Fields): NativeRequest {
  const body: RequestBody = { form: 'questions', questions: formOf(questions) };
  return { id: text(id) ?? '', type: 'question', body, isExact: true, hasChannel: true };
}

/** `part` is the call that asks. Without it, its arguments are not known. */
export function permissionRequest(asked: Fields, part: Fields | undefined): NativeRequest {
  const { status, input } = fields(part?.state);
  const body = bodyOf(asked, text(part?.tool), fields(input));
  const isExact = body.form === 'edit' || status === 'running';
  return { id: text(asked.id) ?? '', type: 'permission', body, isExact, hasChannel: true };
}

export function commandBody(command: string, { workdir, description }: Fields): RequestBody {
  return { form: 'command', command, cwd: text(workdir), description: text(description) };
}

function bodyOf(asked: Fields, tool: string | null, input: Fields): RequestBody {
  const name = text(asked.permission) ?? 'tool';
  const { command, diff, filepath, files } = fields(asked.metadata);
  if (name === 'bash' && typeof command === 'string') return commandBody(command, input);
  if (name === 'edit' && typeof diff === 'string') {
    const changes = files ? items(files) : [{ filePath: filepath, patch: diff }];
    const edits = changes.map((change: Fields) => ({
      path: [change.filePath, change.movePath].filter(Boolean).join(' → '),
      diff: text(change.patch ?? change.diff),
    }));
    if (edits.every((edit) => edit.diff !== null)) {
      return {
        form: 'edit',
        files: edits.map((edit) => ({ ...edit, diff: hunksOf(edit.diff ?? '') })),
      };
    }
  }
  // A permission such as `external_directory` is not a tool, but a right that some call needs.
  return toolBody(name, name === tool ? input : { patterns: asked.patterns, for: { tool, input } });
}
