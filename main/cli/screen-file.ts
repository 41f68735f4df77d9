// Reads a saved screen for `explain --file`, and writes one for `explain --save`.
import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { RECORDED_STATES, RECORDING_FORMAT, recordingSchema } from '../agents/screen/recording';
import type { Recording } from '../agents/screen/recording';
import type { Explained } from '../model/explanation';
import { describeFault } from '../model/settings';
import { messageOf } from '../model/wording';
import { parseJson } from '../store/json-file';
import { readStream } from '../store/read-text';
import { UsageError } from './usage-error';

/** `given` takes the place of what a recording says. */
export async function readScreenFile(
  file: string,
  given: { kind?: string | undefined; title?: string | undefined },
): Promise<{ kind: string; text: string; title: string }> {
  const stored = await read(file).catch((cause: unknown) => {
    throw new Error(`${file} cannot be read: ${messageOf(cause)}`, { cause });
  });
  const kind = given.kind ?? stored.agent;
  if (kind === undefined) throw new UsageError('A screen as text needs --kind.');
  return { kind, text: asShown(stored.screen), title: given.title ?? stored.title ?? '' };
}

export function saveRecording(file: string, explained: Explained, trueState?: string): void {
  const { explanation, screen, version } = explained;
  const named = trueState ?? explanation.screenState;
  const state = RECORDED_STATES.find((known) => known === (named === 'new' ? 'idle' : named));
  if (state === undefined) {
    throw new UsageError(`Say what the true state is: --state ${RECORDED_STATES.join('|')}`);
  }
  if (existsSync(file)) throw new Error(`${file} exists already.`);
  const [cols, rows] = screen.size?.split('x').map(Number) ?? [];
  const recording: Recording = {
    format: RECORDING_FORMAT,
    agent: explanation.kind,
    version,
    state,
    cols,
    rows,
    title: screen.title,
    screen: screen.text,
  };
  writeFileSync(file, `${JSON.stringify(recording, null, 2)}\n`, { flag: 'wx' });
}

/** As tmux would give it: with no colours, and no character that a terminal does not draw. */
function asShown(screen: string): string {
  return stripVTControlCharacters(screen)
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\t\n])\p{Cc}/gu, '');
}

async function read(file: string): Promise<{ screen: string; agent?: string; title?: string }> {
  const text = await readStream(file === '-' ? process.stdin : createReadStream(file));
  if (!/\.json$/i.test(file)) return { screen: text };
  if (text.trim() === '') throw new Error('it is empty');
  const { data, error } = recordingSchema.safeParse(parseJson(text));
  if (error) throw new Error(`it is not a recording (${describeFault(error)})`);
  return data;
}
