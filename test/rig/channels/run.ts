// Checks the channels of Codex and opencode with the real CLIs and a mock model.
// Usage: run.ts [--short] [codex] [opencode]
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { kindById } from '../kinds';
import { CLI } from '../live-board';

const KINDS = ['codex', 'opencode'];

const { values, positionals } = parseArgs({
  options: { short: { type: 'boolean' } },
  allowPositionals: true,
});
const ids = positionals.length > 0 ? positionals : KINDS;
if (!ids.every((id) => KINDS.includes(id))) {
  console.error(`Name any of: ${KINDS.join(', ')}`);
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
const perform = [
  join(import.meta.dirname, 'perform.ts'),
  withSqlite,
  values.short ? 'short' : 'all',
];
const [file, ...args] = [...(wrapper ?? []), process.execPath, ...process.execArgv, ...perform];
const { exitCode } = await execa(file!, [...args, ...ids], { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
