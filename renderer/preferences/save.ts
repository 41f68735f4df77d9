import type { View } from '../../main/model/ipc';
import type { SettingsPatch } from '../../main/model/settings';

export interface SectionProps {
  view: View;
}

/** Saves only what the patch names. Resolves to the reason if that was refused. */
export async function save(patch: SettingsPatch): Promise<string | null> {
  const outcome = await window.panelight.request('saveSettings', patch);
  return outcome.ok ? null : outcome.message;
}
