// Lives one task's whole life with a real agent CLI, the mock model and a real ntfy server.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { execa } from 'execa';
import { ensureNtfy } from '../../../scripts/setup/ntfy.js';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { kindById } from '../kinds';
import { CLI } from '../live-board';

const { args } = new Command('life')
  .description('Takes a task from new to finish. With no kind, it uses Claude Code.')
  .addArgument(new Argument('[kind...]').choices(['claude', 'gemini', 'copilot']))
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const chosen = args.length > 0 ? args : ['claude'];

if (!existsSync(CLI)) {
  console.error('There is no dist/cli.js. Run `npm run build` first.');
  process.exit(1);
}
for (const kind of chosen.map(kindById)) if (!isInstalled(kind)) await install(kind);
await ensureNtfy();

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const perform = [join(import.meta.dirname, 'perform.ts'), ...chosen];
const [file, ...rest] = [...(wrapper ?? []), process.execPath, ...process.execArgv, ...perform];
const { exitCode } = await execa(file!, rest, { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
