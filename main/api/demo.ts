import { copyFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BUILT_IN } from '../agents/kinds';
import { recordsReaderOf } from '../agents/records';
import { localHost } from '../hosts/local';
import { shellQuote } from '../hosts/shell';
import type { Settings } from '../model/settings';
import { DEMO_PREFIX } from '../store/home';
import { writeJson } from '../store/json-file';
import { createServer, stopServer, type NewWindow } from '../tmux/private-server';
import { TmuxServer } from '../tmux/server';
import { socketFolder } from '../tmux/sockets';
import { resource } from './resources';

/** Project, name, kind, and the steps for `player.sh`. */
type Cast = [string, string, string, string][];

/** Between them they show every state. */
const CAST: Cast = [
  ['shop', 'checkout', 'claude', 'permission-bash key long-tool-run 4 finished-turn key'],
  ['shop', 'cart', 'claude', 'permission-edit key thinking 4 finished-turn key'],
  ['api', 'prices', 'claude', 'plan-approval key long-tool-run 4 finished-turn key'],
  ['shop', 'search', 'opencode', 'thinking 3 tool-running 3'],
  ['shop', 'docs', 'claude', 'thinking watched 2 finished-turn key'],
  ['shop', 'scratch', 'claude', 'fresh-prompt key'],
  ['api', 'auth', 'codex', 'error-usage-limit key thinking 4 finished-turn key'],
  ['api', 'migrate', 'codex', 'tool-running 3 thinking 3'],
  ['api', 'webhooks', 'claude', 'retry-500 key'],
  ['api', 'billing', 'claude', 'thinking watched 3 long-tool-run 5 question-single key'],
  ['site', 'pricing', 'gemini', 'thinking key finished-turn key'],
  ['site', 'blog', 'opencode', 'finished-turn key'],
  ['site', 'review', 'codex', 'key finished-turn key'],
  ['site', 'cleanup', 'gemini', 'finished-turn watched 2 exit'],
];

/** The agent that the self-test plays, and one in another session to jump from. */
export const SELF_TEST_CAST: Cast = [
  ['self-test', 'stand-in', 'claude', 'fresh-prompt key thinking key permission-bash key'],
  ['elsewhere', 'stand-in', 'claude', 'fresh-prompt key'],
];

export interface Demo {
  /** What points Panelight, and tmux, at the demo. */
  env: { PANELIGHT_HOME: string; TMUX_TMPDIR: string };
  stop(): Promise<void>;
}

/** Starts a private tmux server that replays recordings. They end with this process at the latest. */
export async function startDemo(
  parentEnv: NodeJS.ProcessEnv,
  own: Settings,
  cast = CAST,
): Promise<Demo> {
  const folder = await mkdtemp(join(tmpdir(), DEMO_PREFIX));
  const env = { PANELIGHT_HOME: join(folder, 'home'), TMUX_TMPDIR: folder };
  const host = localHost({ ...parentEnv, ...env });
  const tmux = new TmuxServer(host, join(socketFolder(host), 'default'), () => own.tmuxPath);
  const stop = async (): Promise<void> => {
    const hasEnded = await stopServer(tmux, cast.length);
    tmux.close();
    host.shell.close();
    if (hasEnded) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    const [program = ''] = await tmux.argv();
    await mkdir(dirname(tmux.socket), { mode: 0o700 });
    const settings = {
      version: 1,
      tmuxPath: program,
      shortcut: own.shortcut,
      sound: own.sound,
      raiseCommand: own.raiseCommand,
      stuckAfterMinutes: 0.1,
      // The person's real agents and repositories stay out of it.
      findHeadless: false,
      wsl: false,
      actions: { mergeRequests: false },
    };
    writeJson(join(env.PANELIGHT_HOME, 'settings.json'), settings);
    await createServer(tmux, {
      windows: await castWindows(cast, folder, program),
      cleanUp: `rm -rf ${shellQuote(folder)}`,
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return { env, stop };
}

/** Keeps a recording from being matched with one of the person's real conversations or logs. */
async function ownRecords(folder: string): Promise<string[]> {
  const sources = await Promise.all(BUILT_IN.map(({ id }) => recordsReaderOf(id)));
  const places = sources.flatMap((source) => source?.variables ?? []);
  return [...places.map((name) => `${name}=${join(folder, 'records')}`), 'TA_LOG=', 'TA_LABEL='];
}

async function castWindows(cast: Cast, folder: string, tmux: string): Promise<NewWindow[]> {
  const stage = join(folder, 'stage');
  await mkdir(stage);
  for (const name of await readdir(resource('demo'))) {
    await copyFile(resource(`demo/${name}`), join(stage, name));
  }
  const player = await readFile(resource('demo/player.sh'));
  const variables = [`PANELIGHT_DEMO_TMUX=${tmux}`, ...(await ownRecords(folder))];
  const command = ['/usr/bin/env', ...variables, '/bin/sh'];
  const windows: NewWindow[] = [];
  for (const [session, name, kind, steps] of cast) {
    const cwd = join(folder, session);
    await mkdir(join(cwd, '.git'), { recursive: true });
    // The recorded edit is shown as a diff against this file.
    await copyFile(resource('demo/cart.js.txt'), join(cwd, 'cart.js'));
    await writeFile(join(stage, kind), player);
    windows.push({
      session,
      name,
      cwd,
      argv: [...command, join(stage, kind), ...steps.split(' ')],
    });
  }
  return windows;
}
