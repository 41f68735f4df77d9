// Recovers what can still be read of a damaged JSON file. Pure.
import type * as z from 'zod';
import { isPlainObject } from '../model/settings-patch';
import { firstFaultIn, jsonc } from './jsonc';

/** The JSON value that starts a text, up to its last member that can be read. */
function readableStart(text: string): unknown {
  // The parser closes open brackets by itself. The text is cut at the first error, after which the
  // parser would only guess.
  return jsonc().parse(text.slice(0, firstFaultIn(text)));
}

/**
 * Looks for each field of `empty` anywhere in the text, and keeps the parts that fit the schema.
 */
export function recoverJson<Value extends object>(
  text: string,
  schema: z.ZodType<Value>,
  empty: Value,
): Value {
  const fits = (key: string, value: unknown): boolean =>
    schema.safeParse({ ...empty, [key]: value }).success;
  const fields = Object.entries(empty).map(([key, blank]: [string, unknown]) => {
    const start = new RegExp(`"${key}"\\s*:\\s*(?=[{[])`).exec(text);
    const found = start && readableStart(text.slice(start.index + start[0].length));
    const parts = Array.isArray(found)
      ? found.filter((item) => fits(key, [item]))
      : Object.fromEntries(
          Object.entries(isPlainObject(found) ? found : {}).filter(([id, one]) =>
            fits(key, { [id]: one }),
          ),
        );
    return [key, [found, parts].find((value) => fits(key, value)) ?? blank];
  });
  return schema.parse(Object.fromEntries(fields));
}
