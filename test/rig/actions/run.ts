// Checks answer, send, new, restart and stop with the real agent CLIs and the mock model.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { execa } from 'execa';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { kindById, MAIN_KINDS } from '../kinds';
import { CLI } from '../live-board';

const ids = MAIN_KINDS.map(({ id }) => id);
const command = new Command('actions')
  .description('Acts on real agent CLIs that run against a mock model.')
  .addArgument(new Argument('[kind...]').choices(ids))
  .option('--answers', 'check reasons, forms, plans and --print instead')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const { args } = command;
const part = command.opts().answers ? 'answers' : 'actions';
const chosen = args.length > 0 ? args : ids;

if (!existsSync(CLI)) {
  console.error('There is no dist/cli.js. Run `npm run build` first.');
  process.exit(1);
}
for (const kind of chosen.map(kindById).filter((one) => !isInstalled(one))) {
  console.log(`Installing ${kind.package} ${kind.version}`);
  await install(kind);
}

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const perform = [join(import.meta.dirname, 'perform.ts'), part, ...chosen];
const [file, ...rest] = [...(wrapper ?? []), process.execPath, ...process.execArgv, ...perform];
const { exitCode } = await execa(file!, rest, { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
