import { useLayoutEffect } from 'preact/hooks';

/** Listens on the document, since the focus falls to the body when a focused button goes away. */
export function useKey(onKeyDown: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!event.isComposing) onKeyDown(event);
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });
}

/** The key's letter in upper case. A layout without Latin letters goes by the place of the key. */
export function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]$/.test(key) ? key : code.replace('Key', '')).toUpperCase();
}

/** Cmd or Ctrl, and not the AltGr that Windows reports as Ctrl and Alt. */
export function withCommandKey({ ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && !altKey && !repeat;
}
