// A change to the settings that names only what it changes. Pure.
import * as z from 'zod';

/** Items are matched by value. Added items take the place of the first removed one, or go last. */
export interface ListPatch<Item> {
  $remove?: Item[];
  $add?: Item[];
}

/** A JSON merge patch (RFC 7386), in which null deletes, and a list can also be changed in part. */
export type Patch<Value> = Value extends (infer Item)[]
  ? Value | ListPatch<Item>
  : Value extends object
    ? { [Key in keyof Value]?: Patch<Value[Key]> | null }
    : Value;

type Plain = Record<string, unknown>;

const items = z.array(z.unknown()).default([]);
const listPatchSchema = z.strictObject({ $remove: items, $add: items });

export function isPlainObject(value: unknown): value is Plain {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Equal as JSON, whatever the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  const sorted = (_key: string, value: unknown): unknown =>
    isPlainObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** `parsed` is `stored` with the defaults filled in. The patch was made against that form. */
export function applyPatch(stored: unknown, patch: unknown, parsed: unknown = stored): unknown {
  if (!isPlainObject(patch)) return patch;
  if ('$remove' in patch || '$add' in patch) {
    return patchList(listOf(stored ?? parsed), listPatchSchema.parse(patch), listOf(parsed));
  }
  const [result, known] = [entriesOf(stored), entriesOf(parsed)];
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else if (value !== undefined)
      result.set(key, applyPatch(result.get(key), value, known.get(key)));
  }
  return Object.fromEntries(result);
}

function patchList(
  stored: unknown[],
  { $remove, $add }: Required<ListPatch<unknown>>,
  parsed: unknown[],
): unknown[] {
  const removed = $remove.flatMap((item) => {
    const places = parsed.flatMap((one, index) => (isSame(one, item) ? index : []));
    // A list of strings is treated as a set, so removing an absent string is no error.
    if (typeof item === 'string') return places;
    if (places.length > 0) return places.slice(0, 1);
    throw new Error('Nothing was saved, because this has just changed in the settings file.');
  });
  const kept = stored.filter((_, index) => !removed.includes(index));
  const added = $add.filter((item) => typeof item !== 'string' || !kept.includes(item));
  return kept.toSpliced(Math.min(...removed, kept.length), 0, ...added);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function entriesOf(value: unknown): Map<string, unknown> {
  return new Map(isPlainObject(value) ? Object.entries(value) : []);
}
