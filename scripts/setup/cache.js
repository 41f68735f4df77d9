import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where set-up keeps the programs that it fetches for the tests. */
export function cacheFolder() {
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'panelight');
}
