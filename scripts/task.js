// What the npm scripts run: each task first sets up whatever it needs. This file and setup/ are
// plain JavaScript and import no package, because they run before anything is installed.
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installProgram } from './setup/conda-programs.js';
import { ensureNodePackages } from './setup/node-packages.js';
import { ensureNtfy } from './setup/ntfy.js';
import { Exit, ROOT, run, runAside } from './setup/run.js';
import { inScratchFolder } from './setup/scratch.js';
import { ensureSshd } from './setup/sshd.js';
import { ensureStandIns } from './setup/stand-ins.js';
import {
  APP,
  ARCHIVER,
  ensureSystemPackages,
  RIG,
  TEST_DESKTOP,
  TEST_TOOLS,
  TMUX,
} from './setup/system-packages.js';
import { installTmux, tmuxVersions } from './setup/tmux-versions.js';
import { undoNpm } from './setup/undo-npm.js';

const TSX = [process.execPath, join(ROOT, 'node_modules/tsx/dist/cli.mjs')];
const VITEST = [process.execPath, join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'];
const WORKFLOWS = '.github/workflows';
const ISOLATE = process.platform === 'linux' ? ['sh', 'scripts/isolate.sh'] : [];
const MAIN_PROJECTS = ['unit', 'sqlite', 'system'].map((name) => `--project=${name}`);
const EACH_TMUX = ['test/tmux/', 'test/actions/last-look.test.ts'];
const TMUX_FACING = [
  ...['watching', 'faults', 'focus', 'status-line'].map((name) => `test/e2e/${name}.test.ts`),
  'test/monitor/pace.linux.test.ts',
  'test/actions/send.test.ts',
];
const MAIN_BEHAVIOUR = [
  ...['watching', 'faults', 'alerting', 'turns', 'lost-servers'].map(
    (name) => `test/e2e/${name}.test.ts`,
  ),
  ...['places.linux', 'pushed-reports', 'kept-pane'].map((name) => `test/monitor/${name}.test.ts`),
  ...['answer', 'stop'].map((name) => `test/actions/${name}.test.ts`),
  'test/conversations/lives.test.ts',
];

/** @param {string[]} flags */
async function build(flags = []) {
  await ensureNodePackages();
  await runAside([...TSX, 'scripts/build.ts', ...flags]);
}

/** @param {import('./setup/system-packages.js').Needs} needs */
async function requirePackages(needs) {
  if (!(await ensureSystemPackages(needs))) throw new Exit(1);
}

/** @param {string[]} argv */
async function runOnTestDesktop(argv) {
  await requirePackages({ ...TMUX, ...APP, ...TEST_DESKTOP, ...TEST_TOOLS });
  await ensureSshd();
  await ensureStandIns();
  await build();
  await runAside([...TSX, 'scripts/get-electron.ts']);
  await run([...ISOLATE, ...argv]);
}

/**
 * @param {string} script
 * @param {string[]} args
 */
async function runRig(script, args) {
  await requirePackages({ ...TMUX, ...RIG, git: 'git' });
  await build();
  await run([...TSX, script, ...args]);
}

/**
 * @param {string} script
 * @param {string[]} args
 */
async function runRigOnDesktop(script, args) {
  await requirePackages({ ...APP, ...TEST_DESKTOP, ...TEST_TOOLS });
  await build();
  await runAside([...TSX, 'scripts/get-electron.ts']);
  await runRig(script, args);
}

/**
 * Runs tests on every one of these versions, and fails if any run does.
 * @param {string[]} versions
 * @param {string[]} args
 */
async function testOnTmux(versions, args) {
  const { PATH } = process.env;
  /** @type {string[]} */
  const failed = [];
  for (const version of versions) {
    process.env.PATH = `${await installTmux(version)}${delimiter}${PATH}`;
    await runAside(['tmux', '-V']);
    await runOnTestDesktop([...VITEST, ...args]).catch((error) => {
      if (!(error instanceof Exit) || error.status !== 1) throw error;
      failed.push(version);
    });
  }
  if (failed.length === 0) return;
  console.error(`Failed on tmux ${failed.join(', ')}`);
  throw new Exit(1);
}

/** @param {string[]} args */
async function start(args) {
  const hasDisplay = Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  const opensApp = hasDisplay && ['', 'demo'].includes(args.join(' '));
  // The CLI carries on without these, or says what it lacks. It also fetches Electron itself.
  await ensureSystemPackages({ ...TMUX, ...(opensApp && APP) });
  await build();
  // In this process, so that signals and the terminal reach the CLI directly.
  const cli = join(ROOT, 'dist/cli.js');
  process.argv = [process.execPath, cli, ...args];
  process.chdir(process.env.INIT_CWD ?? '.');
  undoNpm(process.env);
  await import(pathToFileURL(cli).href);
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  build,
  start,
  test: (args) => runOnTestDesktop([...VITEST, ...MAIN_PROJECTS, ...args]),
  aim: (args) => runOnTestDesktop([...VITEST, '--project=aim', ...args]),
  async portable(args) {
    process.env.PANELIGHT_PLATFORM = 'portable';
    // Each test starts far more processes this way.
    process.env.VITEST_MAX_WORKERS ??= '4';
    await runOnTestDesktop([...VITEST, '--project=system', ...MAIN_BEHAVIOUR, ...args]);
  },
  async phone(args) {
    await ensureNtfy();
    await runOnTestDesktop([...VITEST, '--project=phone', ...args]);
  },
  async packaging(args) {
    await requirePackages(ARCHIVER);
    await runOnTestDesktop([...VITEST, '--project=packaging', ...args]);
  },
  async smoke(args) {
    await requirePackages({ ...APP, ...TEST_DESKTOP });
    await build();
    await runAside([...TSX, 'scripts/get-electron.ts']);
    await run([...ISOLATE, ...VITEST, '--project=smoke', ...args]);
  },
  async workflows(args) {
    const prefix = await installProgram('actionlint', '1.7.12');
    // Named, since it finds them by itself only in a git checkout.
    const files = readdirSync(join(ROOT, WORKFLOWS)).map((name) => join(WORKFLOWS, name));
    await run([join(prefix, 'bin/actionlint'), ...args, ...files]);
  },
  async unit(args) {
    await ensureNodePackages();
    // These tests never wait, and each further worker would load all the modules again.
    const env = { VITEST_MAX_WORKERS: '2', ...process.env };
    await run([...VITEST, '--project=unit', ...args], { env });
  },
  'tmux-newest': (args) => testOnTmux(tmuxVersions().slice(-1), [...TMUX_FACING, ...args]),
  'tmux-versions': (args) => testOnTmux(tmuxVersions(), [...EACH_TMUX, ...args]),
  bench: (args) => runOnTestDesktop([...TSX, 'test/bench/index.ts', ...args]),
  screenshot: () => runOnTestDesktop([...TSX, 'test/support/take-screenshots.ts']),
  soak: (args) => runOnTestDesktop([...TSX, 'test/bench/soak.ts', ...args]),
  async accuracy(args) {
    await ensureNodePackages();
    await run([...TSX, 'scripts/accuracy.ts', ...args]);
  },
  agents: (args) => runRig('test/rig/run.ts', args),
  'agents-actions': (args) => runRig('test/rig/actions/run.ts', args),
  'agents-conversations': (args) => runRig('test/rig/conversations/run.ts', args),
  'agents-channels': (args) => runRig('test/rig/channels/run.ts', args),
  async 'agents-life'(args) {
    await ensureNtfy();
    await runRig('test/rig/life/run.ts', args);
  },
  'agents-desktop': (args) => runRigOnDesktop('test/rig/desktop/run.ts', args),
  'agents-places': (args) => runRigOnDesktop('test/rig/places/run.ts', args),
  async package(args) {
    if (!args.includes('--dir')) await requirePackages(ARCHIVER);
    await build(['--prune']);
    await run([...TSX, 'scripts/package.ts', ...args]);
  },
};

const TEST_TASKS = [
  'test',
  'unit',
  'aim',
  'portable',
  'phone',
  'packaging',
  'smoke',
  'tmux-newest',
  'tmux-versions',
  'bench',
  'soak',
  'screenshot',
];

const [name = '', ...args] = process.argv.slice(2);
const task = TASKS[name];
if (!task) throw new Error(`Usage: task.js ${Object.keys(TASKS).join('|')} [arguments]`);
try {
  await (TEST_TASKS.includes(name) ? inScratchFolder(() => task(args)) : task(args));
} catch (error) {
  if (!(error instanceof Exit)) throw error;
  process.exitCode = error.status;
}
