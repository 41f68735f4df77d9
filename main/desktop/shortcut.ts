import { globalShortcut } from 'electron';

export interface Shortcut {
  /** Empty for none. */
  accelerator: string;
  onPress: () => void;
}

/** Makes these the app's global shortcuts. Returns those that do not work, each with the reason. */
export function setShortcuts(shortcuts: Shortcut[]): { accelerator: string; reason: string }[] {
  globalShortcut.unregisterAll();
  return shortcuts.flatMap((shortcut) => {
    const reason = register(shortcut);
    return reason === null ? [] : { accelerator: shortcut.accelerator, reason };
  });
}

function register({ accelerator, onPress }: Shortcut): string | null {
  if (accelerator === '') return null;
  try {
    if (globalShortcut.isRegistered(accelerator)) return 'both shortcuts are the same';
    const registered = globalShortcut.register(accelerator, onPress);
    return registered ? null : 'another program has it, or the desktop refuses it';
  } catch {
    return 'it is not a key combination';
  }
}
