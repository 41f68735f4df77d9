// Finds misspelt keys in the settings file. Other unknown keys are allowed. Pure.
import { isPlainObject } from './settings-patch';
import { DEFAULT_SETTINGS, kindSettingsSchema } from './settings';

type Path = string[];

const GROUPS = ['notify', 'alerts', 'phone', 'statusLine', 'actions'] as const;

/** Describes the first unknown key that resembles a setting which the file does not set. */
export function findMisspeltKey(stored: Record<string, unknown>): string | null {
  const kinds = isPlainObject(stored.kinds) ? stored.kinds : {};
  const scopes = [
    {
      written: [keysOf(stored, []), ...GROUPS.map((name) => keysOf(stored[name], [name]))].flat(),
      known: [
        keysOf(DEFAULT_SETTINGS, []),
        ...GROUPS.map((name) => keysOf(DEFAULT_SETTINGS[name], [name])),
      ].flat(),
    },
    ...Object.entries(kinds).map(([id, kind]) => ({
      written: keysOf(kind, ['kinds', id]),
      known: keysOf(kindSettingsSchema.shape, ['kinds', id]),
    })),
  ];
  for (const { written, known } of scopes) {
    const unset = without(known, written);
    for (const path of without(written, known)) {
      const meant = unset.find((setting) => looksLike(path, setting));
      if (meant) return `${path.join('.')}: there is no such setting. ${suggestion(meant)}`;
    }
  }
  return null;
}

function suggestion(path: Path): string {
  const place = path.length > 1 ? `inside "${path.at(-2)}"` : 'at the top level';
  return `Did you mean "${path.at(-1)}", ${place}?`;
}

function keysOf(value: unknown, parent: Path): Path[] {
  return isPlainObject(value) ? Object.keys(value).map((key) => [...parent, key]) : [];
}

function without(paths: Path[], others: Path[]): Path[] {
  const excluded = new Set(others.map((path) => JSON.stringify(path)));
  return paths.filter((path) => !excluded.has(JSON.stringify(path)));
}

/**
 * Whether the key is the setting's name in another case, in the wrong group, prefixed with its
 * group, or with one letter wrong.
 */
function looksLike(written: Path, setting: Path): boolean {
  const key = written.at(-1) ?? '';
  // JSON has no comments, so people switch a key off as `_key` or `//key`.
  if (!/^\s*\p{L}/u.test(key) || key.length > 60) return false;
  const [word, name] = [lettersOf(key), lettersOf(setting.at(-1) ?? '')];
  if (word === name || word === lettersOf(setting.join(''))) return true;
  const sameGroup = written.slice(0, -1).join() === setting.slice(0, -1).join();
  return sameGroup && shortenings(word).some((short) => shortenings(name).includes(short));
}

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[\s._-]/g, '');
}

/**
 * The word, and the word with each letter left out in turn. Two words have one of these in common
 * if they differ by one added, dropped, changed or moved letter.
 */
function shortenings(word: string): string[] {
  return [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
}
