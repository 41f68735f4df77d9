// The hooks on this machine that wait for an answer. Each has three files in one folder:
// `<conversation>.<pid>.json` is its input, it prints `.answer`, and a line in `.pipe` wakes it.
import * as fs from 'node:fs';
import { parse, type Fields } from './json-fields';

export const CHANNEL_SCRIPT_NAME = 'channel-panelight-hook.sh';

const MAX_INPUT_BYTES = 2 ** 20;

export interface WaitingHook {
  /** The path of its files, without their ending. */
  path: string;
  input: Fields;
  startedAt: number;
}

/** Newest first. */
export function waitingHooks(folder: string, conversation: string): WaitingHook[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names
    .filter((name) => name.startsWith(`${conversation}.`) && name.endsWith('.json'))
    .flatMap((name) => waitingHook(`${folder}/${name.slice(0, -'.json'.length)}`) ?? [])
    .sort((a, b) => b.startedAt - a.startedAt);
}

/** Null once it has ended. */
export function waitingHook(path: string): WaitingHook | null {
  try {
    const { size, mtimeMs } = fs.statSync(`${path}.json`);
    if (size > MAX_INPUT_BYTES || !writeToPipe(`${path}.pipe`, '')) return null;
    return { path, input: parse(fs.readFileSync(`${path}.json`, 'utf8')), startedAt: mtimeMs };
  } catch {
    return null;
  }
}

/** Has the hook print `output` and end. False if it has ended, or has been answered before. */
export function answerHook({ path }: WaitingHook, output: object): boolean {
  if (fs.existsSync(`${path}.answer`)) return false;
  fs.writeFileSync(`${path}.answer`, JSON.stringify(output), { flag: 'wx', mode: 0o600 });
  if (writeToPipe(`${path}.pipe`, '\n')) return true;
  fs.rmSync(`${path}.answer`, { force: true });
  return false;
}

/** Ends the hooks that began before `time`, as those of a killed agent, and deletes what is left. */
export function endHooksBefore(folder: string, time: number): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const path = `${folder}/${name}`;
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats || stats.mtimeMs >= time) continue;
    if (stats.isFIFO()) writeToPipe(path, '\n');
    fs.rmSync(path, { force: true });
  }
}

/** Opening a pipe in this way fails at once if no process reads it. */
function writeToPipe(path: string, text: string): boolean {
  let pipe: number | undefined;
  try {
    pipe = fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK);
    if (text !== '') fs.writeSync(pipe, text);
    return true;
  } catch {
    return false;
  } finally {
    if (pipe !== undefined) fs.closeSync(pipe);
  }
}
