import type { Settings, SettingsPatch } from '../../main/model/settings';
import { save, type SectionProps } from './save';

export interface Binding<Value> {
  /** Unique among all fields. Unsaved text is stored under this name. */
  name: string;
  value: Value;
  patchFor: (value: Value) => SettingsPatch;
  onChange: (value: Value) => Promise<string | null>;
}

function binding<Value>(
  name: string,
  value: Value,
  patchFor: Binding<Value>['patchFor'],
): Binding<Value> {
  return { name, value, patchFor, onChange: (next) => save(patchFor(next)) };
}

/** Ties a field to one setting. */
export function bind<Key extends keyof Settings>(
  { view: { settings } }: SectionProps,
  key: Key,
): Binding<Settings[Key]> {
  return binding(key, settings[key], (value) => ({ [key]: value }));
}

/** Ties a field to one setting inside a group, such as `alerts.digest`. */
export function bindIn<
  Group extends 'notify' | 'alerts' | 'phone' | 'statusLine' | 'actions',
  Key extends keyof Settings[Group] & string,
>({ view: { settings } }: SectionProps, group: Group, key: Key): Binding<Settings[Group][Key]> {
  return binding(`${group}.${key}`, settings[group][key], (value) => ({
    [group]: { [key]: value },
  }));
}
