import type { Host } from '../../hosts/host';
import { runningDistributions, WSL_PREFIX } from '../../hosts/wsl';
import type { Settings } from '../../model/settings';
import { finding, type Finding } from '../../model/doctor';
import { messageOf } from '../../model/wording';
import type { Platform } from '../../platform';
import { testHost } from './test-host';

export async function checkHosts(
  local: Host,
  settings: Settings,
  platform: Platform,
): Promise<Finding[]> {
  const wsl = platform.hasWsl && settings.wsl ? await runningDistributions(local.env) : [];
  const names = [...new Set([...settings.hosts, ...wsl])];
  if (names.length > 0) return Promise.all(names.map((name) => checkHost(name, local)));
  return [
    platform.hasWsl
      ? finding.warning(
          'No WSL distribution is being watched, and no SSH host is set.',
          'Start a distribution, or add a host in the preferences.',
        )
      : finding.skipped('No SSH host is set.'),
  ];
}

function checkHost(name: string, local: Host): Promise<Finding> {
  return testHost(name, local).then(
    (found) => finding.ok(`${name}: ${found}`),
    (error: unknown) => finding.failed(messageOf(error), fixFor(name, messageOf(error))),
  );
}

function fixFor(name: string, failure: string): string {
  if (failure.includes('tmux was not found')) return `Install tmux on ${name}.`;
  if (name.startsWith(WSL_PREFIX)) return 'See that the distribution starts in a terminal.';
  if (/host key|host identification/i.test(failure)) {
    return `Run "ssh ${name}" in a terminal, and check the host's key there.`;
  }
  if (failure.includes('Permission denied')) {
    return `Panelight never asks for a password. Set up a key with "ssh-copy-id ${name}", and load it with "ssh-add".`;
  }
  return `See that "ssh ${name} true" works in a terminal without asking anything.`;
}
