import type { Settings } from '../../main/model/settings';
import type { FieldProps } from './fields';
import type { SectionProps } from './use-save';

type Binding<Value> = Pick<FieldProps<Value>, 'value' | 'onChange'>;

/** Ties a field to one setting. */
export function bind<Key extends keyof Settings>(
  { view: { settings }, save }: SectionProps,
  key: Key,
): Binding<Settings[Key]> {
  return { value: settings[key], onChange: (value) => save((now) => ({ ...now, [key]: value })) };
}

/** Ties a field to one setting inside a group, such as `alerts.digest`. */
export function bindIn<
  Group extends 'notify' | 'alerts' | 'statusLine' | 'actions',
  Key extends keyof Settings[Group],
>(
  { view: { settings }, save }: SectionProps,
  group: Group,
  key: Key,
): Binding<Settings[Group][Key]> {
  return {
    value: settings[group][key],
    onChange: (value) => save((now) => ({ ...now, [group]: { ...now[group], [key]: value } })),
  };
}
