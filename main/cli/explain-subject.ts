// Gets the screen that `explain` is asked about.
import { createReadStream } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { resolvePane, resolveTarget } from '../actions/target';
import { recordingSchema, type Context, type Kind } from '../agents';
import type { Agent } from '../model/board';
import type { ProcessNode } from '../model/process';
import { describeFault } from '../model/settings';
import type { Screen } from '../model/verdict';
import { messageOf } from '../model/wording';
import type { Station } from '../api/station';
import { parseJson } from '../store/json-file';
import { readStream } from '../store/text';
import { capture } from '../tmux/capture';
import { UsageError } from './usage-error';

export interface Subject {
  kind: Kind;
  screen: Screen & { size?: string };
  context?: Context;
  process?: ProcessNode | null;
  /** Set when it is read as the board reads it. */
  agent?: Agent;
}

/** With a kind, any pane can be read, also one in which no agent was found. */
export async function subjectInPane(
  station: Station,
  target: string,
  kindId: string | undefined,
): Promise<Subject> {
  const { monitor } = station;
  await station.catchUp();
  if (kindId && /^%\d+$/.test(target)) {
    const screen = (await capture(resolvePane(target, monitor).tmux, [target])).get(target);
    if (screen) return { kind: monitor.kinds.require(kindId), screen };
  }

  const agent = resolveTarget(target, station.board(), monitor);
  const stray = kindId ? undefined : monitor.roster.headless.get(agent.id)?.stray;
  if (stray) {
    const { kind, process } = stray;
    return { kind, process, agent, screen: { text: '', title: '' }, context: { process } };
  }
  const { sighting } = monitor.requireRow(agent.id);
  return kindId ? { ...sighting, kind: monitor.kinds.require(kindId) } : { ...sighting, agent };
}

export async function subjectInFile(
  { monitor }: Station,
  file: string,
  kindId: string | undefined,
  title: string | undefined,
): Promise<Subject> {
  const stored = await read(file).catch((cause: unknown) => {
    throw new Error(`${file} cannot be read: ${messageOf(cause)}`, { cause });
  });
  const id = kindId ?? stored.agent;
  if (id === undefined) throw new UsageError('A screen as text needs --kind.');
  const screen = {
    text: asShown(stored.screen),
    title: title ?? stored.title ?? '',
  };
  return { kind: monitor.kinds.require(id), screen };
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
