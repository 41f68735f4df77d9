// Hooks, hosts, the phone and `doctor`.
import { existsSync } from 'node:fs';
import { Hooks } from '../../actions/hooks';
import { fallbackSender } from '../../alerts/fallback-sender';
import { sendToPhone } from '../../alerts/phone-sender';
import type { LocalHost } from '../../hosts/host';
import { knownHosts } from '../../hosts/ssh-config';
import type { Handlers } from '../../model/api';
import type { SETUP_OPERATIONS } from '../../model/api/operations';
import type { Board } from '../../model/board';
import { isPaired, pairingFor, UNPAIRED, type Pairing } from '../../model/phone';
import { KINDS_WITH_HOOKS } from '../../agents/kinds';
import type { Desktop } from '../../monitor/state/in-view';
import { writeAtomically, writeUserFile } from '../../store/atomic-write';
import { refuseInDemo, type Home } from '../../store/home';
import { readSettings, type SettingsFile } from '../../store/settings-file';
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

  function savePairing(phone: Pairing): Pairing {
    refuseInDemo(home, 'change a setting');
    const text = `${JSON.stringify(settingsFile.contentsFor({ phone }), null, 2)}\n`;
    // The topic is a secret, so a new file is for the user alone.
    if (existsSync(settingsFile.path)) writeUserFile(settingsFile.path, text);
    else writeAtomically(settingsFile.path, text, { mode: 0o600 });
    // Reading it renews the copy of the last good settings, which must not keep an old topic.
    readSettings(local.env);
    return phone;
  }

  return {
    getHooks: () => KINDS_WITH_HOOKS.map((kind) => hooksOf(kind).status()),
    previewHooks: ({ kind, action }) => toChange(kind).preview(action),
    changeHooks: ({ kind, action, basis }) => ({ backup: toChange(kind).change(action, basis) }),
    knownHosts: () => knownHosts(local.home),
    testHost({ host }) {
      refuseInDemo(home, 'connect to a host');
      return testHost(host, local);
    },
    pairPhone: ({ server, topic }) =>
      savePairing(pairingFor(server, settingsFile.settings.phone, topic)),
    unpairPhone: () => void savePairing(UNPAIRED),
    async testPhone() {
      const { phone, sound } = settingsFile.requireKnown();
      if (!isPaired(phone))
        throw new Error('Phone alerts are off. "panelight phone on" turns them on.');
      await sendToPhone(phone, testAlert(sound));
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
