// Checks details, headless and child agents, resume and hooks with the real CLIs and a mock model.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { kindById } from '../kinds';
import { CLI } from '../live-board';
import { REQUEST_CHECKS } from './requests';
import { WAYS } from './ways';

const { values, positionals } = parseArgs({
  options: { requests: { type: 'boolean' } },
  allowPositionals: true,
});
const known = Object.keys({ ...WAYS, ...REQUEST_CHECKS });
const ids = positionals.length > 0 ? positionals : known;
if (!ids.every((id) => known.includes(id))) {
  console.error(`Name any of: ${known.join(', ')}. --requests checks only whole requests.`);
  process.exit(2);
}
if (!existsSync(CLI)) {
  console.error('There is no dist/cli.js. Run `npm run build` first.');
  process.exit(1);
}
for (const kind of ids.map(kindById)) if (!isInstalled(kind)) await install(kind);

// The app's own runtime has SQLite, which Node.js 20 lacks.
const withSqlite = process.getBuiltinModule('node:sqlite')
  ? process.execPath
  : (await import('../../support/electron')).electronPath;

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const part = values.requests ? 'requests' : 'all';
const perform = [join(import.meta.dirname, 'perform.ts'), withSqlite, part, ...ids];
const [file, ...args] = [...(wrapper ?? []), process.execPath, ...process.execArgv, ...perform];
const { exitCode } = await execa(file!, args, { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
