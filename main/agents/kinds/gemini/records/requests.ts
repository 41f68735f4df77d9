// Turns Gemini CLI's open tool calls into requests.
import { posix } from 'node:path';
import type { Files } from '../../../../hosts/host';
import type { NativeRequest, RequestBody } from '../../../../model/request';
import { fields, text, type Fields } from '../../../records/json-fields';
import { readWhole } from '../../../records/json-file-cache';
import { editBody, questionsBody, toolBody } from '../../../records/request-bodies';
import { SETTINGS_VARIABLES } from '../variables';

const SYSTEM_FOLDERS = ['/etc/gemini-cli', '/Library/Application Support/GeminiCli'];
const SHELL_ARGUMENTS = [
  'command',
  'description',
  'dir_path',
  'is_background',
  'wait_for_previous',
];

export interface Session {
  files: Files;
  env: Record<string, string>;
  /** Gemini CLI's own folder. */
  folder: string;
  cwd: string;
  plans: string;
}

export async function requestOf(session: Session, call: Fields): Promise<NativeRequest> {
  const [name, input] = [text(call.name) ?? 'tool', fields(call.args)];
  const body = (await bodyOf(session, name, input)) ?? toolBody(name, input);
  const type = name === 'ask_user' ? 'question' : name === 'exit_plan_mode' ? 'plan' : 'permission';
  // The arguments of these do not say all that they would do: the CLI may correct an edit to fit.
  const isVague =
    body.form === 'tool' && ['replace', 'write_file', 'exit_plan_mode'].includes(name);
  const isExact = !isVague && !(await hasRewritingHook(session).catch(() => true));
  return { id: text(call.id) ?? '', type, body, isExact, hasChannel: false };
}

async function bodyOf(session: Session, name: string, input: Fields): Promise<RequestBody | null> {
  const { files, cwd, plans } = session;
  if (name === 'replace' || name === 'write_file') return editBody(files, cwd, input);
  if (name === 'ask_user') return questionsBody(input);
  if (name === 'exit_plan_mode') {
    const markdown = await readWhole(
      files,
      `${plans}/${posix.basename(text(input.plan_filename) ?? '')}`,
    );
    return markdown ? { form: 'plan', markdown } : null;
  }
  const command = name === 'run_shell_command' ? text(input.command) : null;
  if (!command || Object.keys(input).some((key) => !SHELL_ARGUMENTS.includes(key))) return null;
  const folder = posix.resolve(cwd, text(input.dir_path) ?? '.');
  return { form: 'command', command, cwd: folder, description: text(input.description) };
}

/** A BeforeTool hook can change a call's arguments. The settings may have comments, so they are only searched. */
async function hasRewritingHook({ files, env, folder, cwd }: Session): Promise<boolean> {
  const extensions = await files.list(`${folder}/extensions`);
  const paths = [
    ...[folder, `${cwd}/.gemini`, ...SYSTEM_FOLDERS].map((one) => `${one}/settings.json`),
    ...SYSTEM_FOLDERS.map((one) => `${one}/system-defaults.json`),
    ...SETTINGS_VARIABLES.flatMap((name) => env[name] ?? []),
    ...extensions.map((name) => `${folder}/extensions/${name}/hooks/hooks.json`),
  ];
  const contents = await Promise.all(paths.map((path) => readWhole(files, path)));
  return contents.some((json) => json === null || json.includes('"BeforeTool"'));
}
