import { writeFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { SettingsFile } from '../../main/store/settings-file';
import { useStage } from '../support/use-stage';

vi.mock('../../main/platform', async (original) => {
  const platform = await original<typeof import('../../main/platform')>();
  return { ...platform, currentPlatform: platform.platformFor('darwin') };
});

it.each([
  [null, 'Control+Alt+Command+J'],
  ['{"sound": false}', 'Control+Alt+Command+J'],
  ['{"shortcut": "Control+Alt+J"}', 'Control+Alt+J'],
  ['{"shortcut": ""}', ''],
])('on a Mac, the settings %s give the shortcut "%s"', (text, shortcut) => {
  const { settingsFile } = useStage();
  if (text !== null) writeFileSync(settingsFile, text);
  const file = new SettingsFile(settingsFile);
  expect(file.settings).toMatchObject({ shortcut, popoverShortcut: 'Control+Alt+Command+K' });
  expect(file.contentsFor({ privacy: true })).not.toHaveProperty('popoverShortcut');
});
