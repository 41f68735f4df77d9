import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shellQuote } from '../../hosts/shell';
import { finding, type Finding } from '../../model/doctor';
import { tabOf, type Tab } from '../tabs';
import { NO_WINDOW, toolRunner, WINDOW_GONE, type RunTool } from '../run-tool';
import type { TerminalClient, Terminals } from '../types';
import { ghostty } from './ghostty';
import { iterm2 } from './iterm2';
import {
  HOW_TO_ALLOW,
  isRunning,
  Refused,
  runScript,
  type ScriptableTerminal,
} from './applescript';
import { frontAppReader, type FrontApp } from './front-app';
import { frontClient } from './front-client';
import { macPresence } from './presence';
import { commandAndEnvironmentOf, environmentIn, executablesOf } from './terminal-process';
import { terminalApp } from './terminal-app';

const SCRIPTABLE: ScriptableTerminal[] = [terminalApp, iterm2, ghostty];
const CONTROL_MODE = /\btmux\b.* -[a-z2]*CC\b/;

export function macTerminals(env: NodeJS.ProcessEnv): Terminals {
  const run = toolRunner(env);
  const frontApp = frontAppReader(run);
  let refusedAtLastJump: ScriptableTerminal | null = null;

  async function orWholeApp(raising: Promise<void>): Promise<void> {
    refusedAtLastJump = null;
    await raising.catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      refusedAtLastJump = error.app;
      return activate(run, '-b', error.app.bundleId);
    });
  }

  return {
    raise: (client, pane) => orWholeApp(raise(run, client, pane)),
    open: (argv) => open(run, argv),
    async frontmost(clients) {
      if (clients.length === 0) return 'none';
      const app = await frontApp();
      if (!app) return 'unknown';
      const front = { ...app, terminal: scriptable(app.bundleId) };
      return frontClient(run, front, clients, (client) => tabOfClient(run, client));
    },
    rememberFront: async () => rememberFront(run, await frontApp()),
    raiseRemembered: (token) => orWholeApp(raiseRemembered(run, token)),
    presence: () => macPresence(run),
    askConsent: () => askConsent(run),
    check: () => Promise.resolve(check(refusedAtLastJump)),
  };
}

async function raise(run: RunTool, client: TerminalClient, pane?: string): Promise<void> {
  const executables = await executablesOf(run, client.ancestors);
  const terminal = SCRIPTABLE.find((app) => executables.some((path) => app.process.test(path)));
  if (terminal) return raiseScriptable(run, terminal, client, pane);
  // Any other terminal is raised as a whole. Nearer bundles are its helpers, or Python.app.
  const bundle = executables.flatMap((path) => /^\/.*?\.app(?=\/)/.exec(path) ?? []).at(-1);
  if (!bundle) throw new Error(NO_WINDOW);
  await activate(run, '-a', bundle);
  await (await tabOfClient(run, client))?.select();
}

async function raiseScriptable(
  run: RunTool,
  terminal: ScriptableTerminal,
  client: TerminalClient,
  pane?: string,
): Promise<void> {
  let raised;
  if (terminal.raisePane && CONTROL_MODE.test(await commandAndEnvironmentOf(run, client.pid))) {
    // The client's own tab shows only a menu. Each pane is a tab or split of its own.
    raised =
      pane && (await runScript(run, terminal, terminal.raisePane, [pane.slice(1)])) === 'raised';
  } else if (terminal.partlyScriptable) {
    raised = await raiseTab(run, terminal, client.tty).catch(() => false);
  } else {
    if (await raiseTab(run, terminal, client.tty)) return;
    throw new Error(`${terminal.name} has no tab that shows this session (${client.tty}).`);
  }
  if (!raised) await activate(run, '-b', terminal.bundleId);
}

async function tabOfClient(run: RunTool, client: TerminalClient): Promise<Tab | null> {
  const executables = await executablesOf(run, client.ancestors);
  const program = executables.findLast((path) => path.includes('.app/')) ?? '';
  const env = environmentIn(await commandAndEnvironmentOf(run, client.pid));
  return tabOf({ run, program, env, urlOpener: 'open' });
}

/** It tries no script, which could bring up macOS's question. */
function check(refused: ScriptableTerminal | null): Finding {
  return refused
    ? finding.warning(
        `macOS does not let Panelight control ${refused.name}, so a jump cannot choose the tab.`,
        HOW_TO_ALLOW,
      )
    : finding.ok('Choosing a tab needs your consent, which the first jump asks for.');
}

async function askConsent(run: RunTool): Promise<void> {
  const refusals: Refused[] = [];
  for (const terminal of SCRIPTABLE) {
    if (!(await isRunning(run, terminal.bundleId))) continue;
    await runScript(run, terminal, terminal.frontTty, []).catch((error: unknown) => {
      if (error instanceof Refused) refusals.push(error);
    });
  }
  if (refusals[0]) throw refusals[0];
}

async function open(run: RunTool, argv: string[]): Promise<void> {
  // Terminal types the command into a shell, where a control character would act as a key.
  if (argv.some((word) => /\p{Cc}/u.test(word))) {
    throw new Error('Could not open a terminal: the command holds a control character.');
  }
  const terminal = (await isRunning(run, iterm2.bundleId)) ? iterm2 : terminalApp;
  const command = ['/usr/bin/env', '-u', 'TMUX', ...argv].map(shellQuote).join(' ');
  await runScript(run, terminal, terminal.open, [command]).catch((error: unknown) => {
    if (!(error instanceof Refused)) throw error;
    return openAsFile(run, command);
  });
}

/** Terminal runs a `.command` file that it is given, which needs no consent. */
async function openAsFile(run: RunTool, command: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'panelight-open-'));
  const file = join(folder, 'panelight.command');
  const script = `#!/bin/sh\n/bin/rm -r ${shellQuote(folder)}\nexec ${command}\n`;
  await writeFile(file, script, { mode: 0o700 });
  await activate(run, '-b', terminalApp.bundleId, file);
}

async function rememberFront(run: RunTool, front: FrontApp | null): Promise<string | null> {
  if (!front) return null;
  const terminal = scriptable(front.bundleId);
  const tty = terminal && (await frontTty(run, terminal));
  return `macos:${front.bundleId}:${tty ?? ''}`;
}

async function raiseRemembered(run: RunTool, token: string): Promise<void> {
  const [system, bundleId, tty] = token.split(':');
  if (system !== 'macos' || !bundleId || !(await isRunning(run, bundleId))) {
    throw new Error(WINDOW_GONE);
  }
  const terminal = scriptable(bundleId);
  if (!terminal || !tty) return activate(run, '-b', bundleId);
  if (!(await raiseTab(run, terminal, tty))) throw new Error(WINDOW_GONE);
}

function scriptable(bundleId: string): ScriptableTerminal | undefined {
  return SCRIPTABLE.find((app) => app.bundleId === bundleId);
}

async function raiseTab(run: RunTool, terminal: ScriptableTerminal, tty: string): Promise<boolean> {
  return (await runScript(run, terminal, terminal.raise, [tty])) === 'raised';
}

async function frontTty(run: RunTool, terminal: ScriptableTerminal): Promise<string | null> {
  const answer = await runScript(run, terminal, terminal.frontTty, []).catch(() => '');
  return answer.startsWith('/dev/') ? answer : null;
}

async function activate(
  run: RunTool,
  by: '-a' | '-b',
  app: string,
  ...files: string[]
): Promise<void> {
  const { outcome, stderr } = await run(['open', by, app, ...files], 10_000);
  if (outcome !== 'ok') throw new Error(`Could not bring ${app} to the front. ${stderr}`.trim());
}
