import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Home } from './home';
import { readIfValid, writeJson } from './json-file';

const setupSchema = z.object({
  version: z.literal(1),
  welcomed: z.boolean(),
  /** This home made the login item, so it is the one to take it away. */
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
