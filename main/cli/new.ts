import { resolve } from 'node:path';
import { LOCAL } from '../hosts/local';
import { LAUNCH_STEPS, type Launch, type LaunchStep } from '../model/actions';
import { oneLine } from '../model/text';
import { Launcher } from '../api/launcher';
import { acting, textOf, withLines, type ActingOptions } from './acting';
import { STOP_SIGNALS } from './signals';
import { keepUnsent } from './unsent';
import { UsageError } from './usage-error';

export interface NewOptions extends ActingOptions {
  kind?: string;
  bypass?: boolean;
  repo?: string;
  json?: boolean;
}

const MARKS: Partial<Record<LaunchStep['status'], string>> = { done: '✓', failed: '×' };
/** These take long enough to be worth announcing. */
const SLOW_STEPS = ['submodules', 'prompt'];

export async function newAgent(argument: string, options: NewOptions): Promise<void> {
  const { repo, json, bypass = false } = options;
  const host = options.host?.at(-1) ?? LOCAL;
  if (host !== LOCAL && repo === undefined) throw new UsageError('--host needs --repo.');
  const task = await textOf(argument);
  const say = json ? console.error : console.log;

  await acting(options, async ({ station }) => {
    const run = new Launcher(station).start({
      task,
      kind: options.kind ?? station.settingsFile.settings.actions.defaultKind,
      host,
      folder: host === LOCAL ? resolve(repo ?? '.') : (repo ?? ''),
      bypass,
      // Run inside tmux, it uses that server.
      socket: (host === LOCAL && process.env.TMUX?.replace(/,\d+,-?\d+$/, '')) || undefined,
      onStep(step, launch) {
        const line = lineOf(step, attachCommand(host, launch));
        if (line !== null) say(line);
      },
    });
    for (const signal of STOP_SIGNALS) process.once(signal, () => run.cancel());
    await run.finished;
    const { launch } = run;
    if (json) console.log(JSON.stringify(launch));
    const outcome = withLines(oneLine(launch.message ?? ''), launch.lines);
    if (launch.status === 'failed') {
      const isWorthKeeping = launch.agent !== null || (argument === '-' && task.trim() !== '');
      if (!isWorthKeeping) throw new Error(outcome);
      throw new Error(`${outcome}\n${keepUnsent(station.home, run.firstMessage ?? task)}`);
    }
    say(`${outcome}\nAttach with: ${attachCommand(host, launch)}`);
  });
}

function attachCommand(host: string, { session }: Launch): string {
  return `tmux attach -t ${session}${host === LOCAL ? '' : `, on ${host}`}`;
}

function lineOf({ id, status, detail }: LaunchStep, attach: string): string | null {
  if (status === 'needs-you') {
    return `! It asks: ${detail}\n  Answer there (${attach}), and the task will follow.`;
  }
  if (status === 'pending') return null;
  if (status === 'running') return SLOW_STEPS.includes(id) ? `… ${LAUNCH_STEPS[id]}` : null;
  const note = status === 'skipped' ? 'there are none' : status === 'done' && detail;
  return oneLine(`${MARKS[status] ?? '-'} ${LAUNCH_STEPS[id]}${note ? `: ${note}` : ''}`);
}
