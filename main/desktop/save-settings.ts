import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import type { SettingsPatch } from '../model/settings';
import type { SettingsFile } from '../store/settings-file';
import { isHardLinked, makePrivateFolder, writeUserFile } from '../store/atomic-write';

/** Refuses while the file is broken, so that a person's half-finished edit is never lost. */
export async function saveSettings(file: SettingsFile, patch: SettingsPatch): Promise<void> {
  const { default: Store } = await import('electron-store');
  const contents = file.contentsFor(patch);
  const text = `${JSON.stringify(contents, null, 2)}\n`;
  if (isHardLinked(file.path)) return writeUserFile(file.path, text);
  const stats = fs.statSync(file.path, { throwIfNoEntry: false });
  const path = stats ? fs.realpathSync(file.path) : file.path;
  makePrivateFolder(dirname(path));
  // electron-store misses a write cut short by a full disk, so it writes a temporary file to check.
  const store = new Store({
    cwd: dirname(path),
    name: basename(path),
    fileExtension: `tmp-${process.pid}`,
    accessPropertiesByDotNotation: false,
    // An alert command can hold a token.
    configFileMode: (stats?.mode ?? 0o600) & 0o777,
    deserialize: () => ({}),
    serialize: () => text,
  });
  try {
    store.store = contents;
    if (fs.readFileSync(store.path, 'utf8') !== text) {
      throw new Error(`Nothing was saved, because there is no room for ${file.path}`);
    }
    fs.renameSync(store.path, path);
  } finally {
    fs.rmSync(store.path, { force: true });
  }
}
