import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Settings } from '../model/settings';
import type { SettingsFile } from '../store/settings-file';

/** Refuses while the file is broken, so that a person's half-finished edit is never lost. */
export async function saveSettings(file: SettingsFile, settings: Settings): Promise<void> {
  const { default: Store } = await import('electron-store');
  const contents = file.contentsFor(settings);
  const store = new Store({
    cwd: dirname(file.path),
    name: basename(file.path, '.json'),
    accessPropertiesByDotNotation: false,
    // An alert command can hold a token.
    configFileMode: (statSync(file.path, { throwIfNoEntry: false })?.mode ?? 0o600) & 0o777,
    // The file has just been read and checked. The store's own parser rejects a blank one, or a BOM.
    deserialize: () => ({}),
    serialize: (value) => `${JSON.stringify(value, null, 2)}\n`,
  });
  store.store = contents;
}
