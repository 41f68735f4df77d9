import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { State } from '../../main/model/states';
import type { Pane } from './pane';
import { commandName } from './processes';
import type { Scratch } from './scratch';

/** A step of the script: the state that the agent is truly in, and how the script knows. */
export interface Step {
  name: string;
  state: State;
  why: string;
}

export interface Subject {
  agent: string;
  version: string;
  /** The name of its set-up, if it does not run with its defaults. */
  setup?: string;
  installed: string;
  node: string;
  scratch: Scratch;
  pane: Pane;
}

/** One screen cannot tell what was seen or given before, so a recording's labels are fewer. */
const LABELS: Partial<Record<State, string>> = { done: 'idle', new: 'idle', closed: 'exited' };

export const labelOf = (state: State): string => LABELS[state] ?? state;

export async function record(folder: string, subject: Subject, step: Step): Promise<void> {
  const { agent, version, setup, installed, node, scratch, pane } = subject;
  const [cols, rows] = (await pane.format('#{pane_width} #{pane_height}')).split(' ').map(Number);
  const scenario = `${setup ? `setup-${setup.split(':')[1]}` : 'rig'}-${step.name}`;
  const title = await pane.format('#{pane_title}');
  const screen = `${await pane.screen()}\n`;
  const processes = await Promise.all(
    (await pane.processes()).map(async ({ pid, args }) => ({
      comm: await commandName(pid),
      args: args
        .replaceAll(installed, join(scratch.home, '.npm-global/lib'))
        .replaceAll(node, 'node'),
    })),
  );
  const recording = {
    format: 1,
    agent,
    version,
    scenario,
    state: labelOf(step.state),
    why: step.why,
    cols,
    rows,
    title,
    command: await pane.format('#{pane_current_command}'),
    processes,
    screen,
  };
  const text = `${JSON.stringify(recording, null, 1)}\n`;
  if (text.includes(`${homedir()}/`)) throw new Error(`${scenario} shows a path in your home`);
  await mkdir(join(folder, agent), { recursive: true });
  await writeFile(join(folder, agent, `${scenario}.${cols}x${rows}.json`), text);
}
