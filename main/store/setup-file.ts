import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Home } from './home';
import { readIfValid, writeJson } from './json-file';

const setupSchema = z.object({
  version: z.literal(1),
  welcomed: z.boolean(),
  /** This Panelight home created the login item, so it may also remove it. */
  loginItem: z.boolean(),
});

type Setup = z.infer<typeof setupSchema>;

const pathOf = (home: Home): string => join(dirname(home.facts), 'setup.json');

export function loadSetup(home: Home): Setup {
  return (
    readIfValid(pathOf(home), setupSchema) ?? { version: 1, welcomed: false, loginItem: false }
  );
}

export function saveSetup(home: Home, change: Partial<Setup>): void {
  writeJson(pathOf(home), { ...loadSetup(home), ...change });
}
