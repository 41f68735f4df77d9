// Checks what Panelight depends on. It only looks: nothing is started, sent or changed unasked.
import type { Problem } from '../../model/board';
import {
  DOCTOR_VERSION,
  finding,
  type Check,
  type DoctorReport,
  type Finding,
} from '../../model/setup';
import { messageOf } from '../../model/wording';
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

type Examination = () => Promise<Finding | Finding[]> | Finding;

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

function checkSettings({ settingsFile: { path, fault } }: Station): Finding {
  return fault === null
    ? finding.ok(`Read from ${path}, with defaults for the rest.`)
    : finding.failed(
        `${path} is broken, so the defaults are in use: ${fault}`,
        'Correct the file, or move it away to start afresh.',
      );
}
