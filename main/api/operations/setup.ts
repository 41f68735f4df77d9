// Hooks, hosts and `doctor`.
import { Hooks } from '../../actions/hooks';
import { fallbackSender } from '../../alerts/fallback-sender';
import type { LocalHost } from '../../hosts/host';
import { knownHosts } from '../../hosts/ssh-config';
import type { Handlers } from '../../model/api';
import type { SETUP_OPERATIONS } from '../../model/api/operations';
import type { Board } from '../../model/board';
import { KINDS_WITH_HOOKS } from '../../agents/kinds';
import type { Desktop } from '../../monitor/state/in-view';
import { refuseInDemo, type Home } from '../../store/home';
import type { SettingsFile } from '../../store/settings-file';
import { examine } from '../doctor';
import { testAlert } from '../doctor/test-alert';
import { testHost } from '../doctor/test-host';
import { alertIcon } from '../resources';

interface Parts {
  board: () => Board;
  local: LocalHost;
  desktop: Desktop;
  home: Home;
  settingsFile: SettingsFile;
}

export function setupHandlers(parts: Parts): Handlers<typeof SETUP_OPERATIONS> {
  const { board, local, desktop, home, settingsFile } = parts;
  const hooksOf = (kind: string): Hooks => new Hooks(kind, local, home.hooks);
  const toChange = (kind: string): Hooks => {
    // The hooks would go into the person's real files, and name a folder that ends with the demo.
    refuseInDemo(home, 'change hooks');
    return hooksOf(kind);
  };
  const sendTest = (): Promise<unknown> =>
    fallbackSender(alertIcon)(testAlert(settingsFile.settings.sound), () => undefined);

  return {
    getHooks: () => KINDS_WITH_HOOKS.map((kind) => hooksOf(kind).status()),
    previewHooks: ({ kind, action }) => toChange(kind).preview(action),
    changeHooks: ({ kind, action, basis }) => ({ backup: toChange(kind).change(action, basis) }),
    knownHosts: () => knownHosts(local.home),
    testHost({ host }) {
      refuseInDemo(home, 'connect to a host');
      return testHost(host, local);
    },
    runDoctor: (wanted) =>
      examine(
        { local, settingsFile, home, desktop },
        {
          platform: local.platform.name,
          problems: board().problems,
          sendTest: wanted?.notify ? sendTest : undefined,
        },
      ),
  };
}
