// Checks agents outside tmux panes with the real CLIs, zellij, Neovim, xterm and a mock model.
// Arguments name the checks to run. `--short` runs those that take least time.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { installProgram } from '../../../scripts/setup/conda-programs.js';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { kindById } from '../kinds';
import { CLI } from '../live-board';
import { CHECKS, SHORT } from './checks';

const PROGRAMS = { nvim: '0.12.2', zellij: '0.43.1' };

const given = process.argv.slice(2).flatMap((word) => (word === '--short' ? SHORT : word));
const names = given.length > 0 ? given : Object.keys(CHECKS);
if (!names.every((name) => name in CHECKS)) {
  console.error(`Name any of: ${Object.keys(CHECKS).join(', ')}`);
  process.exit(2);
}
if (!existsSync(CLI)) {
  console.error('There is no dist/cli.js. Run `npm run build` first.');
  process.exit(1);
}
const checks = names.map((name) => CHECKS[name]);
for (const id of new Set(checks.map(({ kind }) => kind))) {
  if (!isInstalled(kindById(id))) await install(kindById(id));
}
const programs: Record<string, string> = {};
for (const { needs } of checks) {
  if (needs) programs[needs] = join(await installProgram(needs, PROGRAMS[needs]), 'bin', needs);
}

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const perform = [join(import.meta.dirname, 'perform.ts'), JSON.stringify(programs), ...names];
const [file, ...args] = [...(wrapper ?? []), process.execPath, ...process.execArgv, ...perform];
const { exitCode } = await execa(file!, args, { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
