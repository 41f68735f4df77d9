import type * as Jsonc from 'jsonc-parser';

/** Loads the parser on first use. `status` reads its files synchronously, and seldom needs it. */
export function jsonc(): typeof Jsonc {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the build provides `require`
  return require('jsonc-parser') as typeof Jsonc;
}

/** The index at which a text stops being valid JSON, or its length. */
export function firstFaultIn(text: string): number {
  const errors: Jsonc.ParseError[] = [];
  try {
    jsonc().parse(text, errors, { disallowComments: true });
  } catch (error) {
    // Nested too deeply for the parser, which recurses.
    if (!(error instanceof RangeError)) throw error;
    return errors[0]?.offset ?? 0;
  }
  return errors[0]?.offset ?? text.length;
}
