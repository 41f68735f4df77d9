import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { execa } from 'execa';
import { install, isInstalled, newestVersion } from './install';
import { isolation } from './isolation';
import type { Kind } from './kind';
import { kindById, KINDS, MAIN_KINDS } from './kinds';
import { CLI } from './live-board';
import type { Size } from './pane';
import type { Plan } from './play';
import { LISTED_SETUPS, setupNamed, SHORT_SETUPS } from './setups';
import { drawSetups } from './setups/draw';

const DRAWN_FOR_EACH_KIND = 3;

function parseSize(text: string): Size {
  const [, cols, rows] = /^([1-9]\d{1,2})x([1-9]\d{1,3})$/.exec(text) ?? [];
  if (!cols)
    throw new InvalidArgumentError('Give 10 to 999 columns and 10 to 9999 rows, as in 45x20.');
  return { cols: Number(cols), rows: Number(rows) };
}

function parseSeed(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const program = new Command('test:agents')
  .description('Runs real agent CLIs against a mock model, and checks the board at each step.')
  .addArgument(new Argument('[kind...]').choices(KINDS.map(({ id }) => id)))
  .option('--short', 'the core steps only; by default, of the four main kinds')
  .option(
    '--setups [name...]',
    'with settings other than the defaults: all that are listed, or these',
  )
  .addOption(
    new Option('--draw <seed>', 'with settings and sizes drawn at random')
      .argParser(parseSeed)
      .conflicts(['setups', 'size']),
  )
  .option('--screen-only', 'check the set-ups by their screens alone, which is quicker')
  .option('--latest', 'try the newest releases in place of the pinned ones')
  .option('--record', 'save the screen at each step')
  .option('--out <folder>', 'where --record saves', join(import.meta.dirname, '../recordings'))
  .option('--size <COLSxROWS>', 'the size of the pane', parseSize, { cols: 80, rows: 24 })
  .option('--node <path>', 'the Node.js that runs the agents', process.execPath)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const options = program.opts();

function refuse(message: string): never {
  console.error(message);
  process.exit(1);
}

/** A kind that was asked for by name is never left out. */
async function chooseKinds(node: string): Promise<Kind[]> {
  const named = program.args.map(kindById);
  const wanted = named.length > 0 ? named : options.short ? MAIN_KINDS : KINDS;
  const asked = await execa(node, ['-p', 'process.versions.node'], { reject: false });
  if (asked.failed) refuse(`${node} is not a Node.js.`);
  const unmet = wanted.filter((kind) => (kind.node ?? 0) > parseInt(asked.stdout));
  for (const kind of unmet) {
    const message = `${kind.id} needs Node.js ${kind.node}: give its path with --node.`;
    if (named.length > 0) refuse(message);
    console.log(`Left out: ${message}`);
  }
  return wanted.filter((kind) => !unmet.includes(kind));
}

async function prepare(kind: Kind): Promise<Plan['kinds'][number]> {
  const version = options.latest ? await newestVersion(kind.package) : kind.version;
  if (!isInstalled({ ...kind, version })) {
    console.log(`Installing ${kind.package} ${version}`);
    await install({ ...kind, version });
  }
  return { id: kind.id, version };
}

function kindOfSetup(name: string): string {
  try {
    return setupNamed(name).kind;
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** Only those of the kinds that were asked for. */
function chooseSetups(): { name: string; size?: Size }[] {
  const usual = options.short ? SHORT_SETUPS : LISTED_SETUPS;
  const names: string[] = Array.isArray(options.setups) ? options.setups : usual;
  const all = options.setups
    ? names.map((name) => ({ name }))
    : drawSetups(options.draw, DRAWN_FOR_EACH_KIND);
  const isWanted = (kind: string) => program.args.length === 0 || program.args.includes(kind);
  const chosen = all.filter(({ name }) => isWanted(kindOfSetup(name)));
  return chosen.length > 0 ? chosen : refuse(`No set-up is for ${program.args.join(' or ')}.`);
}

const plan: Plan = {
  kinds: [],
  short: options.short === true,
  screenOnly: options.screenOnly === true,
  size: options.size,
  node: resolve(options.node),
  recordTo: options.record ? resolve(options.out) : null,
};

if (!existsSync(CLI)) refuse('There is no dist/cli.js. Run `npm run build` first.');
if (options.setups || options.draw !== undefined) {
  for (const { name, size } of chooseSetups()) {
    plan.kinds.push({ ...(await prepare(kindById(kindOfSetup(name)))), setup: name, size });
  }
} else {
  if (plan.screenOnly) refuse('--screen-only goes with --setups or --draw.');
  for (const kind of await chooseKinds(plan.node)) plan.kinds.push(await prepare(kind));
}

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const perform = [join(import.meta.dirname, 'perform.ts'), JSON.stringify(plan)];
const [file, ...args] = [...(wrapper ?? []), process.execPath, ...process.execArgv, ...perform];
const { exitCode } = await execa(file!, args, { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
