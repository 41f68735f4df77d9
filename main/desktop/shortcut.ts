import { globalShortcut } from 'electron';

/** Makes this the app's one global shortcut. Returns why it could not, or null. */
export function setShortcut(accelerator: string, onPress: () => void): string | null {
  globalShortcut.unregisterAll();
  if (accelerator === '') return null;
  try {
    const registered = globalShortcut.register(accelerator, onPress);
    return registered ? null : 'another program has it, or the desktop refuses it';
  } catch {
    return 'it is not a key combination';
  }
}
