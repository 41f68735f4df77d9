import { shellQuote } from '../../hosts/shell';
import { finding, type Finding } from '../../model/doctor';
import { messageOf } from '../../model/wording';
import { tabOf, whichIsFocused, type Tab } from '../tabs';
import { NO_WINDOW, toolRunner, WINDOW_GONE, type RunTool } from '../run-tool';
import type { TerminalClient, Terminals } from '../types';
import { ghostty } from './ghostty';
import { iterm2 } from './iterm2';
import { isRunning, runScript, type ScriptableTerminal } from './applescript';
import { frontApp } from './front-app';
import { macPresence } from './presence';
import { commandAndEnvironmentOf, environmentIn, executablesOf } from './terminal-process';
import { terminalApp } from './terminal-app';

const SCRIPTABLE: ScriptableTerminal[] = [terminalApp, iterm2, ghostty];
const CONTROL_MODE = /\btmux\b.* -[a-z2]*CC\b/;

export function macTerminals(env: NodeJS.ProcessEnv): Terminals {
  const run = toolRunner(env);
  return {
    raise: (client, pane) => raise(run, client, pane),
    open: (argv) => open(run, argv),
    frontmost: (clients) => frontmost(run, clients),
    rememberFront: () => rememberFront(run),
    raiseRemembered: (token) => raiseRemembered(run, token),
    presence: () => macPresence(run),
    check: () => check(run),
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

async function check(run: RunTool): Promise<Finding> {
  for (const terminal of [terminalApp, iterm2]) {
    const refusal = await runScript(run, terminal, terminal.frontTty, []).then(() => '', messageOf);
    if (refusal.includes('Automation')) {
      return finding.failed(
        `macOS does not let Panelight control ${terminal.name}.`,
        'Allow it in System Settings → Privacy & Security → Automation.',
      );
    }
  }
  return finding.ok('macOS has not refused control of any terminal that is running.');
}

async function open(run: RunTool, argv: string[]): Promise<void> {
  // Terminal types the command into a shell, where a control character would act as a key.
  if (argv.some((word) => /\p{Cc}/u.test(word))) {
    throw new Error('Could not open a terminal: the command holds a control character.');
  }
  const terminal = (await isRunning(run, iterm2.bundleId)) ? iterm2 : terminalApp;
  const command = ['/usr/bin/env', '-u', 'TMUX', ...argv].map(shellQuote).join(' ');
  await runScript(run, terminal, terminal.open, [command]);
}

async function frontmost(
  run: RunTool,
  clients: TerminalClient[],
): Promise<TerminalClient | 'none' | 'unknown'> {
  if (clients.length === 0) return 'none';
  const front = await frontApp(run);
  if (!front) return 'unknown';
  const terminal = scriptable(front.bundleId);
  if (!terminal) {
    const { pid } = front;
    if (pid === null) return 'unknown';
    const inside = clients.filter(({ ancestors }) => ancestors.includes(pid));
    const candidates = inside.map((client) => ({ client, isOnlyTab: false }));
    return whichIsFocused(candidates, (client) => tabOfClient(run, client));
  }
  const tty = await frontTty(run, terminal);
  return tty === null ? 'unknown' : (clients.find((client) => client.tty === tty) ?? 'none');
}

async function rememberFront(run: RunTool): Promise<string | null> {
  const front = await frontApp(run);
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

async function activate(run: RunTool, by: '-a' | '-b', app: string): Promise<void> {
  const { outcome, stderr } = await run(['open', by, app], 10_000);
  if (outcome !== 'ok') throw new Error(`Could not bring ${app} to the front. ${stderr}`.trim());
}
