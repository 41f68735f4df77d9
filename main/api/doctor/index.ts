// Checks what Panelight depends on. It changes nothing, and sends a notification only if asked.
import { existsSync } from 'node:fs';
import type { Host } from '../../hosts/host';
import { KINDS_WITH_HOOKS } from '../../agents/kinds';
import {
  DOCTOR_VERSION,
  finding,
  type Check,
  type DoctorReport,
  type Finding,
} from '../../model/doctor';
import { messageOf } from '../../model/wording';
import { Hooks } from '../../actions/hooks';
import { platformFor } from '../../platform';
import type { Home } from '../../store/home';
import { logPath } from '../../store/log';
import type { SettingsFile } from '../../store/settings-file';
import type { Terminals } from '../../terminals';
import { checkNotifications, checkTray, type NotificationEvidence } from './desktop';
import { checkHosts } from './hosts';
import { checkServers, checkTmux } from './tmux';

/** What `doctor` examines. */
export interface Installation {
  local: Host;
  settingsFile: Pick<SettingsFile, 'refresh' | 'settings' | 'path' | 'problem'>;
  desktop: { terminals(): Promise<Terminals | null> };
  home: Home;
}

export interface DoctorOptions extends NotificationEvidence {
  platform: NodeJS.Platform;
}

type RunCheck = () => Promise<Finding | Finding[]> | Finding | Finding[];

const NO_DESKTOP = finding.skipped('There is no desktop here.');
const ONLY_IN_WSL = finding.skipped('On Windows, tmux runs inside WSL or on an SSH host.');

export async function examine(
  installation: Installation,
  options: DoctorOptions,
): Promise<DoctorReport> {
  const { local, settingsFile, desktop, home } = installation;
  const platform = platformFor(options.platform);
  settingsFile.refresh();
  const { settings } = settingsFile;
  const terminals = await desktop.terminals();
  const allChecks: [Check['id'], RunCheck][] = [
    ['tmux', () => (platform.runsTmux ? checkTmux(local, settings) : ONLY_IN_WSL)],
    ['servers', () => (platform.runsTmux ? checkServers(local, settings) : ONLY_IN_WSL)],
    ['hosts', () => checkHosts(local, settings, platform)],
    ['tray', () => (terminals ? checkTray(local.env, platform) : NO_DESKTOP)],
    [
      'notifications',
      () =>
        terminals || options.sendTest
          ? checkNotifications(local.env, platform, options)
          : NO_DESKTOP,
    ],
    ['terminal', () => terminals?.check() ?? NO_DESKTOP],
    ['hooks', () => KINDS_WITH_HOOKS.map((kind) => checkHooks(installation, kind))],
    ['settings', () => checkSettings(installation)],
  ];
  const checks = (await Promise.all(allChecks.map(runCheck))).flat();
  const ok = checks.every(({ status }) => status !== 'failed');
  return { version: DOCTOR_VERSION, ok, checks, log: logPath(home) };
}

async function runCheck([id, run]: [Check['id'], RunCheck]): Promise<Check[]> {
  const found = await (async () => run())().catch((error: unknown) =>
    finding.failed(
      `This could not be checked: ${messageOf(error)}`,
      'Check again. If it stays, report it as a fault in Panelight.',
    ),
  );
  return [found].flat().map((one) => ({ id, ...one }));
}

function checkHooks({ local, home }: Installation, kind: string): Finding {
  if (home.isDemo) return finding.skipped(`The demo does not use the hooks for ${kind}.`);
  const hooks = new Hooks(kind, local, home.hooks);
  const { file, installed, fault } = hooks.status();
  const install = `"panelight hooks install ${kind}"`;
  if (fault !== null) return finding.warning(fault, `Correct the file, then run ${install}.`);
  if (!installed) return finding.skipped(`Not installed for ${kind}. They are optional.`);
  return hooks.areWorking()
    ? finding.ok(`Installed for ${kind}, in ${file}.`)
    : finding.failed(`The hooks in ${file} are incomplete or out of date.`, `Run ${install}.`);
}

function checkSettings({ settingsFile: { path, problem } }: Installation): Finding {
  return problem === null
    ? finding.ok(existsSync(path) ? `Read from ${path}.` : 'The defaults are in use.')
    : finding.failed(problem.message, 'Correct the file, or move it away to start afresh.');
}
