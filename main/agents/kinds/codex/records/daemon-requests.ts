// Translates the requests of Codex's daemon, and the answers to them. Pure.
import type { Answer } from '../../../../model/answer';
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { chosenLabels, formOf } from '../../../records/form-questions';
import { fields, items, text, type Fields } from '../../../records/json-fields';
import { toolBody } from '../../../records/request-bodies';
import { hunksOf, wholeFileDiff } from '../../../records/unified-diff';

const COMMAND = 'item/commandExecution/requestApproval';
const PATCH = 'item/fileChange/requestApproval';
const MCP = 'mcpServer/elicitation/request';
const QUESTIONS = 'item/tool/requestUserInput';
const RIGHTS = 'item/permissions/requestApproval';

/** Those that are for a person. The daemon also sends requests that its terminal answers itself. */
export const REQUEST_METHODS = [COMMAND, PATCH, MCP, QUESTIONS, RIGHTS];

/** Only a shell of the system's is left out, since the model can name any program as its shell. */
const SHELL = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/(?:ba|z|da)?sh -l?c /;
const WORD_PART = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\]+)/gy;

export interface OpenRequest {
  /** Counted from 0 in each run of the daemon. */
  id: unknown;
  method: string;
  params: Fields;
  thread: string;
  changes?: Fields[];
}

export function nativeRequestOf(request: OpenRequest): NativeRequest {
  const { id, method, params, thread, changes } = request;
  const isServersForm = method === MCP && !isToolApproval(params);
  const isExact = method !== PATCH || (changes !== undefined && !params.grantRoot);
  return {
    // With the turn's id, it is never that of a request in another run of the daemon.
    id: `${text(params.turnId) ?? thread}/${String(id)}`,
    type: method === QUESTIONS || isServersForm ? 'question' : 'permission',
    body: bodyOf(request),
    isExact,
    hasChannel: isExact && !isServersForm && method !== RIGHTS,
  };
}

/** Null if the daemon cannot carry this answer. `isAlone` says that no other request is open. */
export function resultOf(request: OpenRequest, answer: Answer, isAlone: boolean): Fields | null {
  const { method, params } = request;
  if (method === QUESTIONS) {
    const labels = chosenLabels(formOf(params.questions), answer);
    const entries = items(params.questions).map(({ id }, at) => [id, { answers: labels?.[at] }]);
    return labels && { answers: Object.fromEntries(entries) };
  }
  if (answer.by !== 'effect' || !nativeRequestOf(request).hasChannel) return null;
  if (answer.effect === 'allow') {
    if (answer.text) return null;
    return method === MCP ? { action: 'accept', content: {} } : { decision: 'accept' };
  }
  if (method === MCP) return { action: 'decline' };
  // A bare No ends the turn, as it does in the dialog, unless that would deny other requests too.
  return { decision: isAlone && !answer.text ? 'cancel' : 'decline' };
}

function isToolApproval({ _meta }: Fields): boolean {
  return fields(_meta).codex_approval_kind === 'mcp_tool_call';
}

function bodyOf({ method, params, changes = [] }: OpenRequest): RequestBody {
  const { command, cwd, reason, serverName, message, requestedSchema, url } = params;
  if (method === QUESTIONS) return { form: 'questions', questions: formOf(params.questions) };
  if (method === PATCH) return { form: 'edit', files: changes.map(fileOf) };
  if (method === RIGHTS)
    return toolBody('request_permissions', { reason, ...fields(params.permissions) });
  if (method === MCP) {
    const { tool_name: name, tool_params: input } = fields(params._meta);
    return isToolApproval(params)
      ? toolBody(`${text(serverName)}.${text(name) ?? text(message)}`, fields(input))
      : toolBody(text(serverName) ?? 'MCP', { message, url, requestedSchema });
  }
  const { kind = 'command', networkApprovalContext: network, additionalPermissions } = params;
  if (typeof command !== 'string' || kind !== 'command') {
    return toolBody(network ? 'network' : String(kind), { command, reason, network });
  }
  const notes = [
    text(reason),
    network && `Network: ${JSON.stringify(network)}`,
    additionalPermissions && `Permissions: ${JSON.stringify(additionalPermissions)}`,
  ];
  const description = notes.filter(Boolean).join('\n') || null;
  return { form: 'command', command: withoutShell(command), cwd: text(cwd), description };
}

/** The script of `/bin/bash -lc '…'`, as the dialog shows it. Any other line stays whole. */
export function withoutShell(line: string): string {
  const word = line.replace(SHELL, '');
  const parts = [...word.matchAll(WORD_PART)];
  if (word === line || parts.map(([whole]) => whole).join('') !== word) return line;
  return parts
    .map(([, single, double, escaped, bare]) => {
      return double?.replace(/\\([$`"\\])/g, '$1') ?? single ?? escaped ?? bare;
    })
    .join('');
}

function fileOf(change: Fields): { path: string; diff: string } {
  const [path, diff] = [text(change.path) ?? '', text(change.diff) ?? ''];
  const { type, move_path: movedTo } = fields(change.kind);
  if (type === 'add') return { path, diff: wholeFileDiff('+', diff) };
  if (type === 'delete') return { path, diff: wholeFileDiff('-', diff) };
  if (typeof movedTo !== 'string') return { path, diff: hunksOf(diff) };
  return { path: `${path} → ${movedTo}`, diff: hunksOf(diff.replace(/\n\nMoved to: .*$/, '')) };
}
