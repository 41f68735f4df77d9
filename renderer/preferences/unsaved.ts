// Text that was typed and not yet saved. It survives closing the section, the window and the app.
import { useState } from 'preact/hooks';
import type { SettingsPatch } from '../../main/model/settings';

const texts = new Map<string, string>();

/** Must finish before the page is first drawn. */
export async function loadUnsaved(): Promise<void> {
  const outcome = await window.panelight.request('getUnsaved', undefined);
  for (const [name, text] of Object.entries(outcome.ok ? outcome.value : {})) texts.set(name, text);
}

export function unsavedText(name: string): string | null {
  return texts.get(name) ?? null;
}

/** A null `text` discards the entry. `patch` is saved if the window closes before the next call. */
export function keepUnsaved(name: string, text: string | null, patch?: SettingsPatch): void {
  if (text !== null) texts.set(name, text);
  else if (!texts.delete(name)) return;
  void window.panelight.request('keepUnsaved', { name, text, patch });
}

/** Like `useState`, for a form whose contents are stored until they are set to null. */
export function useUnsaved<Value>(name: string): [Value | null, (value: Value | null) => void] {
  const [value, setValue] = useState(() => JSON.parse(unsavedText(name) ?? 'null') as Value | null);
  function set(next: Value | null): void {
    setValue(next);
    keepUnsaved(name, next === null ? null : JSON.stringify(next));
  }
  return [value, set];
}
