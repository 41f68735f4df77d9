// Changes to the kinds in the settings.
import type { KindSummary, Verification } from '../../main/model/definition';
import type { Patch } from '../../main/model/settings-patch';
import type { KindSettings, Settings, SettingsPatch } from '../../main/model/settings';
import type { Option } from './fields';

/** These ids name rule sets, so a kind that the user adds may not take one of them. */
const GENERAL_DETECTORS: Option[] = [
  { value: 'auto', label: 'Automatic' },
  { value: 'generic', label: 'Generic command' },
  { value: 'shell', label: 'Shell' },
];

/** Leaves room in a kind's id for a number. */
const ID_STEM_LENGTH = 34;

export function kindSettingsOf({ kinds }: Settings, id: string): KindSettings {
  return (Object.hasOwn(kinds, id) ? kinds[id] : undefined) ?? {};
}

/** A null patch removes a kind that the user added, or resets a built-in kind. */
export function kindPatch(id: string, patch: Patch<KindSettings> | null): SettingsPatch {
  return { kinds: { [id]: patch } };
}

export function unusedId(stem: string, taken: string[]): string {
  let id = stem;
  for (let number = 2; taken.includes(id); number += 1) id = `${stem}-${number}`;
  return id;
}

export function newKindId(label: string, kinds: KindSummary[]): string {
  const words = label
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const taken = [...kinds.map(({ id }) => id), ...GENERAL_DETECTORS.map(({ value }) => value)];
  return unusedId(words?.join('-').slice(0, ID_STEM_LENGTH) ?? 'agent', taken);
}

export function parseNames(text: string): string[] {
  return [...new Set(text.split(',').map((name) => name.trim()))].filter(Boolean);
}

export function detectorOptions(kinds: KindSummary[]): Option[] {
  const builtIn = kinds.filter((kind) => kind.builtIn);
  return [...GENERAL_DETECTORS, ...builtIn.map(({ id, label }) => ({ value: id, label }))];
}

export function describeVerification(verification: Verification | null): string {
  switch (verification?.level) {
    case 'live':
      return `Verified live with ${verification.version}`;
    case 'screens':
      return 'Verified from screens';
    case 'docs':
      return 'From documentation only';
    case undefined:
      return 'Added by you';
  }
}
