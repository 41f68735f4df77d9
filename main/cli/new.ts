import { resolve } from 'node:path';
import { LOCAL } from '../hosts/local';
import { LAUNCH_STEPS, type Launch, type LaunchStep } from '../model/launch';
import { oneLine } from '../model/text';
import type { Reply } from '../model/api';
import { homeOf } from '../store/home';
import { keepUnsent } from '../store/unsent';
import { connect } from './connect';
import { textOf, withLines, type ActingOptions } from './acting';
import { STOP_SIGNALS } from './signals';
import { UsageError } from './usage-error';

export interface NewOptions extends ActingOptions {
  kind?: string;
  bypass?: boolean;
  repo?: string;
  name?: string;
  base?: string;
  here?: boolean;
  json?: boolean;
}

const MARKS: Partial<Record<LaunchStep['status'], string>> = { done: '✓', failed: '×' };
/** These take long enough to be worth announcing. */
const SLOW_STEPS = ['submodules', 'setup', 'prompt'];

export async function newAgent(argument: string, options: NewOptions): Promise<void> {
  const { repo, json, kind, name, base, here, bypass = false } = options;
  const host = options.host?.at(-1) ?? LOCAL;
  if (host !== LOCAL && repo === undefined) throw new UsageError('--host needs --repo.');
  const task = await textOf(argument);
  const say = json ? console.error : console.log;

  await connect(options, async (call) => {
    let launch = await call('startAgent', {
      ...{ task, host, bypass, kind, name, base, here },
      folder: host === LOCAL ? resolve(repo ?? '.') : (repo ?? ''),
      // Run inside tmux, it uses that server.
      socket: (host === LOCAL && process.env.TMUX?.replace(/,\d+,-?\d+$/, '')) || undefined,
    });
    const which = { launch: launch.id };
    for (const signal of STOP_SIGNALS) process.once(signal, () => void call('cancelLaunch', which));
    let progress: Reply<'awaitLaunch'>;
    do {
      progress = await call('awaitLaunch', which);
      launch = progress.launch;
      for (const step of progress.changes) {
        const line = lineOf(step, attachCommand(host, launch));
        if (line !== null) say(line);
      }
    } while (launch.status === 'running');
    if (json) console.log(JSON.stringify(launch));
    const outcome = withLines(oneLine(launch.message ?? ''), launch.lines);
    if (launch.status === 'failed') {
      const isWorthKeeping = launch.agent !== null || (argument === '-' && task.trim() !== '');
      if (!isWorthKeeping) throw new Error(outcome);
      throw new Error(
        `${outcome}\n${keepUnsent(homeOf(process.env), progress.firstMessage ?? task)}`,
      );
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
  if (status === 'pending' || status === 'skipped') return null;
  if (status === 'running') return SLOW_STEPS.includes(id) ? `… ${LAUNCH_STEPS[id]}` : null;
  const note = status === 'done' && detail;
  return oneLine(`${MARKS[status] ?? '-'} ${LAUNCH_STEPS[id]}${note ? `: ${note}` : ''}`);
}
