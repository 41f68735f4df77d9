// Checks what Panelight depends on. It only looks: nothing is started, sent or changed unasked.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem } from '../../model/board';
import { HOOK_KINDS, type HookKind } from '../../model/conversations';
import {
  DOCTOR_VERSION,
  finding,
  type Check,
  type DoctorReport,
  type Finding,
} from '../../model/setup';
import { messageOf } from '../../model/wording';
import { Hooks } from '../../actions/hooks';
import { SCRIPT_NAME } from '../../actions/hooks/events';
import { logPath } from '../../store/log';
import type { Station } from '../station';
import { checkNotifications, checkTray } from './desktop';
import { checkHosts } from './hosts';
import { checkServers, checkTmux } from './tmux';

export interface Circumstances {
  platform: NodeJS.Platform;
  /** What a running app has met, which a fresh look would not find. */
  problems: Problem[];
  sendTest?: (() => Promise<unknown>) | undefined;
}

type Examination = () => Promise<Finding | Finding[]> | Finding | Finding[];

const NO_DESKTOP = finding.skipped('There is no desktop here.');
const ONLY_IN_WSL = finding.skipped('On Windows, tmux runs inside WSL or on an SSH host.');

export async function examine(station: Station, given: Circumstances): Promise<DoctorReport> {
  const { local, settingsFile, desk, home } = station;
  const { platform } = given;
  settingsFile.refresh();
  const { settings } = settingsFile;
  const terminals = await desk.terminals();
  const examinations: [Check['id'], Examination][] = [
    ['tmux', () => (platform === 'win32' ? ONLY_IN_WSL : checkTmux(local, settings))],
    ['servers', () => (platform === 'win32' ? ONLY_IN_WSL : checkServers(local, settings))],
    ['hosts', () => checkHosts(local, settings, platform)],
    ['tray', () => (terminals ? checkTray(local.env, platform) : NO_DESKTOP)],
    [
      'notifications',
      () => (terminals || given.sendTest ? checkNotifications(local.env, given) : NO_DESKTOP),
    ],
    ['terminal', () => terminals?.check() ?? NO_DESKTOP],
    ['hooks', () => HOOK_KINDS.map((kind) => checkHooks(station, kind))],
    ['settings', () => checkSettings(station)],
  ];
  const checks = (await Promise.all(examinations.map(perform))).flat();
  const ok = checks.every(({ status }) => status !== 'failed');
  return { version: DOCTOR_VERSION, ok, checks, log: logPath(home) };
}

async function perform([id, examination]: [Check['id'], Examination]): Promise<Check[]> {
  const found = await (async () => examination())().catch((error: unknown) =>
    finding.failed(
      `This could not be checked: ${messageOf(error)}`,
      'Check again. If it stays, report it as a fault in Panelight.',
    ),
  );
  return [found].flat().map((one) => ({ id, ...one }));
}

function checkHooks({ local, home }: Station, kind: HookKind): Finding {
  if (home.isDemo) return finding.skipped(`The demo does not use the hooks for ${kind}.`);
  const hooks = new Hooks(kind, local, home.hooks);
  const { file, installed, fault } = hooks.status();
  const install = `"panelight hooks install ${kind}"`;
  if (fault !== null) return finding.warning(fault, `Correct the file, then run ${install}.`);
  if (!installed) return finding.skipped(`Not installed for ${kind}. They are optional.`);
  const whole =
    existsSync(join(home.hooks, SCRIPT_NAME)) && hooks.preview('install').diff.length === 0;
  return whole
    ? finding.ok(`Installed for ${kind}, in ${file}.`)
    : finding.failed(`The hooks in ${file} are incomplete or out of date.`, `Run ${install}.`);
}

function checkSettings({ settingsFile: { path, problem } }: Station): Finding {
  return problem === null
    ? finding.ok(existsSync(path) ? `Read from ${path}.` : 'The defaults are in use.')
    : finding.failed(problem.message, 'Correct the file, or move it away to start afresh.');
}
