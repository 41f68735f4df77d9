// What can still be read of a damaged file. Pure.
import type * as z from 'zod';
import { isPlain } from '../model/patch';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],]/g;

/** The JSON value that starts a text, up to its last member that can be read. */
export function readableStart(text: string): unknown {
  const cuts: [end: number, closers: string][] = [];
  let closers = '';
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '{' || token === '[') closers = (token === '{' ? '}' : ']') + closers;
    else if (token === ',') cuts.push([index, closers]);
    else if (!token.startsWith('"')) cuts.push([index + 1, (closers = closers.slice(1))]);
    if (closers === '') break;
  }
  let value: unknown;
  // Every cut before the damage parses, and none after it.
  for (let [low, high] = [0, cuts.length]; low < high;) {
    const middle = (low + high) >> 1;
    const [end, rest] = cuts[middle] ?? [0, ''];
    try {
      value = JSON.parse(text.slice(0, end) + rest);
      low = middle + 1;
    } catch {
      high = middle;
    }
  }
  return value;
}

/** Each field of `empty` as the text has it, wherever the damage is, less what the schema refuses. */
export function salvage<Value extends object>(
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
          Object.entries(isPlain(found) ? found : {}).filter(([id, one]) =>
            fits(key, { [id]: one }),
          ),
        );
    return [key, [found, parts].find((value) => fits(key, value)) ?? blank];
  });
  return schema.parse(Object.fromEntries(fields));
}
