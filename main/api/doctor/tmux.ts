import type { Host } from '../../hosts/host';
import type { Settings } from '../../model/settings';
import { finding, type Finding } from '../../model/doctor';
import { messageOf, plural } from '../../model/wording';
import { list } from '../../tmux/listing';
import { TmuxError, TmuxServer } from '../../tmux/server';
import { findSockets, socketFolder } from '../../tmux/sockets';

const OLDEST = { major: 3, minor: 2 };
const NEEDED = `${OLDEST.major}.${OLDEST.minor} or later`;
const INSTALL = `Install tmux ${NEEDED} ("brew install tmux", "sudo apt install tmux"), or set its path in the preferences.`;
const RESTART = 'When its work allows, end that server and start it again.';

/** Builds from tmux's master and OpenBSD's own have no release number, and pass. */
export function isTooOld(version: string): boolean {
  const [, major, minor] = /^(?:next-)?(\d+)\.(\d+)/.exec(version) ?? [];
  return (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0;
}

export async function checkTmux(local: Host, { tmuxPath, hosts }: Settings): Promise<Finding> {
  const path = await local.locate(tmuxPath || 'tmux');
  if (path === null) {
    if (tmuxPath) return finding.failed(`tmux cannot be run from ${tmuxPath}.`, INSTALL);
    // Someone whose agents are all elsewhere needs no tmux here.
    return (hosts.length > 0 ? finding.warning : finding.failed)('tmux was not found.', INSTALL);
  }
  const { stdout } = await local.run([path, '-V'], { timeoutMs: 5000 });
  const version = /^tmux (\S+)/.exec(stdout)?.[1];
  if (version === undefined) return finding.failed(`${path} does not answer as tmux.`, INSTALL);
  return isTooOld(version)
    ? finding.failed(`${path} is version ${version}, and Panelight needs ${NEEDED}.`, INSTALL)
    : finding.ok(`Version ${version}, at ${path}.`);
}

export async function checkServers(local: Host, settings: Settings): Promise<Finding[]> {
  if ((await local.locate(settings.tmuxPath || 'tmux')) === null) {
    return [finding.skipped('They cannot be looked for without tmux.')];
  }
  const sockets = [...(await findSockets(local, settings.sockets)).keys()];
  const all = sockets.map((at) => checkServer(new TmuxServer(local, at, () => settings.tmuxPath)));
  const found = (await Promise.all(all)).filter((one) => one !== null);
  if (found.length > 0) return found;
  return [
    finding.warning(
      `No tmux server is running in ${socketFolder(local)}.`,
      'Agents outside tmux are still listed. If you use "tmux -S", add that socket in the preferences.',
    ),
  ];
}

/** Null for a stale socket, whose server has ended. */
async function checkServer(tmux: TmuxServer): Promise<Finding | null> {
  try {
    const version = (await tmux.run([['display-message', '-p', '#{version}']])).trim();
    if (isTooOld(version)) {
      return finding.failed(`${tmux.socket} still runs tmux ${version}.`, RESTART);
    }
    const { panes } = await list(tmux);
    return finding.ok(`${tmux.socket}: tmux ${version}, ${plural(panes.length, 'pane')}.`);
  } catch (error) {
    const code = error instanceof TmuxError ? error.code : null;
    if (code === 'tmux-no-server') return null;
    return code === 'tmux-hung'
      ? finding.failed(messageOf(error), `If it is suspended, send it SIGCONT. ${RESTART}`)
      : finding.failed(
          `${tmux.socket}: ${messageOf(error)}`,
          `If tmux was upgraded, set the path of the one that started the server. ${RESTART}`,
        );
  } finally {
    tmux.close();
  }
}
