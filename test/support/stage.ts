// A private tmux server with stand-in agents, and the built CLI pointed at it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { standInSleep } from '../../scripts/setup/stand-ins.js';
import { outputOf } from './output';
import { paint, type Picture } from './paint';
import { until } from './until';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');

/** A recording, by its kind and scenario: `claude/thinking`. */
export function recorded(name: string, size = '80x24'): Picture {
  const file = join(ROOT, 'test/recordings', `${name}.${size}.json`);
  const { screen, title } = JSON.parse(fs.readFileSync(file, 'utf8'));
  return { screen, title };
}

export const WORKING = recorded('claude/thinking');
export const BLOCKED = recorded('claude/permission-bash');
export const QUESTION = recorded('claude/question-single');
export const FINISHED = recorded('claude/finished-turn');
export const FAILED = recorded('claude/error-400');

export function asking(command: string): Picture {
  return { ...BLOCKED, screen: BLOCKED.screen.replaceAll('npm run migrate', () => command) };
}

/** Where processes cannot be hidden, the person's own agents would be listed as headless. */
const OWN_AGENTS_ONLY = { findHeadless: false };
export const isolated = process.env.PANELIGHT_ISOLATED === '1';

/** As over SSH, Panelight keeps off the person's own desktop. Bash 3.2 prints no advice. */
const ON_A_MAC = { SSH_CONNECTION: 'none', BASH_SILENCE_DEPRECATION_WARNING: '1' };

interface AgentPlan {
  session?: string;
  /** The name of the program, which is a copy of `sleep`. */
  program?: string;
  args?: string[];
  shows?: Picture;
  /** A pane to split, in place of a new window. */
  beside?: string;
  name?: string;
  cwd?: string;
}

export type Stage = ReturnType<typeof createStage>;
export type StandIn = Awaited<ReturnType<Stage['agent']>>;

export function createStage(
  baseEnv: Record<string, string> = {},
  server = 'default',
  dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'pl-'))),
) {
  const home = join(dir, 'panelight');
  const env = {
    SHELL: '/bin/sh',
    PANELIGHT_PLATFORM: process.env.PANELIGHT_PLATFORM ?? '',
    ...(process.platform === 'darwin' && ON_A_MAC),
    ...baseEnv,
    // A test can put programs of its own in front.
    PATH: `${join(dir, 'path')}:${process.env.PATH}`,
    HOME: dir,
    TMPDIR: tmpdir(),
    TMUX_TMPDIR: dir,
    PANELIGHT_DISCOVER_UNDER: dir,
    PANELIGHT_HOME: home,
  };
  const options = { env, extendEnv: false, cwd: dir };
  const cleanups: (() => unknown)[] = [];
  fs.mkdirSync(home, { recursive: true });

  // The outer server stands for the person's terminals, so it is kept out of Panelight's sight.
  const socketOf = (server: string) =>
    server === 'outer' ? ['-S', join(dir, 'outer')] : ['-L', server];
  const tmuxOn = (server: string, args: string[]) =>
    outputOf('tmux', ['-u', ...socketOf(server), '-f', '/dev/null', ...args], { env, cwd: dir });
  const tmux = (...args: string[]) => tmuxOn(server, args);
  const format = (target: string, text: string) => tmux('display', '-p', '-t', target, text);

  function program(name: string) {
    const path = join(dir, 'bin', name);
    fs.mkdirSync(join(path, '..'), { recursive: true });
    if (!fs.existsSync(path)) fs.copyFileSync(standInSleep(), path);
    return path;
  }

  function folder(name: string) {
    fs.mkdirSync(join(dir, name), { recursive: true });
    return join(dir, name);
  }

  /** Opens a pane of 80 by 24 on a command. */
  async function open(argv: string[], plan: AgentPlan = {}) {
    const { session = 'main', beside, name, cwd = folder(session) } = plan;
    const sessions = await tmux('list-sessions', '-F', '#{session_name}').catch(() => '');
    const where = beside
      ? ['split-window', '-h', '-t', beside]
      : sessions.split('\n').includes(session)
        ? ['new-window', '-t', `=${session}:`]
        : ['new-session', '-s', session, '-x', '80', '-y', '24'];
    const text = (word: string) => word.replace(/#(?!\[)/g, '##');
    const flags = ['-dP', '-F', '#{pane_id} #{pane_tty} #{pane_pid}', '-c', text(cwd)];
    const line = await tmux(...where, ...flags, ...(name ? ['-n', text(name)] : []), ...argv);
    const [pane, tty, pid] = line.split(' ');
    return {
      pane,
      pid: Number(pid),
      paint: (picture: Picture) => paint(tty, picture),
    };
  }

  async function agent({ program: name = 'claude', args = ['86400'], ...plan }: AgentPlan = {}) {
    const pane = await open([program(name), ...args], plan);
    const picture = plan.shows ?? WORKING;
    await until('the stand-in to start', async () =>
      name.endsWith(await format(pane.pane, '#{pane_current_command}')),
    );
    pane.paint(picture);
    await until('its screen', async () => (await tmux('capture-pane', '-pt', pane.pane)).trim());
    return pane;
  }

  const cli = (args: string[], overrides = {}) =>
    execa(process.execPath, [CLI, ...args], { ...options, reject: false, ...overrides });

  const status = async (overrides = {}) =>
    JSON.parse((await cli(['status', '--json'], overrides)).stdout);

  /** Starts a command that prints boards, and waits for the first. `via` is put in front of it. */
  async function follow(args: string[], extraEnv = {}, via: string[] = []) {
    const [file, ...words] = [...via, process.execPath, CLI, ...args];
    const child = spawn(file, words, { env: { ...env, ...extraEnv } });
    const boards = [];
    let stderr = '';
    createInterface(child.stdout).on('line', (line) => boards.push(JSON.parse(line)));
    child.stderr.on('data', (text) => (stderr += text));
    const closed = once(child, 'close');
    const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
      child.kill(signal);
      return (await closed)[0];
    };
    cleanups.push(stop);
    await until('the first board', () => boards.length > 0);
    const agentIn = ({ pane }) => boards.at(-1).agents.find((one) => one.tmux?.pane === pane);
    return {
      child,
      boards,
      stop,
      stderr: () => stderr,
      board: () => boards.at(-1),
      agentIn,
      problems: () => boards.at(-1).problems.map(({ code }) => code),
      reaches: (where, state: string) =>
        until(`${where.pane} to be ${state}`, () => agentIn(where)?.state === state),
    };
  }

  /** Attaches a real client, whose terminal is a pane of a second server. */
  async function attach(session: string, flags: string[] = []) {
    const clients = async () => (await tmux('list-clients', '-F', '#{client_name}')).split('\n');
    const before = await clients();
    const command = ['env', '-u', 'TMUX', 'tmux', '-u', ...flags, 'attach', '-t', `=${session}`];
    const size = ['-x', '200', '-y', '25'];
    const outer = await tmuxOn('outer', ['new', '-dPF', '#{pane_id}', ...size, ...command]);
    const name = await until('the client', async () =>
      (await clients()).find((client) => client && !before.includes(client)),
    );
    const screen = () => tmuxOn('outer', ['capture-pane', '-p', '-t', outer]);
    return {
      name,
      screen,
      statusLine: async () => (await screen()).split('\n').at(-1),
      press: (...keys: string[]) => tmuxOn('outer', ['send-keys', '-t', outer, ...keys]),
      /** Its session, its pane, and whether that is zoomed. */
      async view() {
        const line = '#{client_name} #{session_name} #{pane_id} #{window_zoomed_flag}';
        const rows = (await tmux('list-clients', '-F', line)).split('\n');
        const [, session, pane, zoomed] = rows.find((row) => row.startsWith(`${name} `)).split(' ');
        return { session, pane, zoomed: zoomed === '1' };
      },
    };
  }

  const settingsFile = join(home, 'settings.json');
  if (!fs.existsSync(settingsFile)) fs.writeFileSync(settingsFile, JSON.stringify(OWN_AGENTS_ONLY));
  const alertLog = join(dir, 'alerts.jsonl');

  return {
    dir,
    home,
    env,
    tmux,
    format,
    program,
    folder,
    open,
    agent,
    attach,
    cli,
    status,
    follow,
    watch: (...flags: string[]) => follow(['watch', '--json', ...flags]),
    /** Another server of the same person, as `tmux -L name` would start it. */
    server(name: string) {
      const other = createStage(baseEnv, name, dir);
      cleanups.push(() => other.tmux('kill-server').catch(String));
      return other;
    },
    settingsFile,
    configure(settings: object) {
      fs.writeFileSync(`${settingsFile}.new`, JSON.stringify({ ...OWN_AGENTS_ONLY, ...settings }));
      fs.renameSync(`${settingsFile}.new`, settingsFile);
    },
    /** An alert command that keeps what it is sent, for `alerts` to read. */
    alertCommand: `cat >> ${alertLog}`,
    alerts: () =>
      (fs.existsSync(alertLog) ? fs.readFileSync(alertLog, 'utf8') : '')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    onEnd: (cleanup: () => unknown) => cleanups.push(cleanup),
    async end() {
      for (const cleanup of cleanups.reverse()) await cleanup();
      for (const name of ['outer', server]) await tmuxOn(name, ['kill-server']).catch(String);
      // A shell that is hung up on can still write its history here.
      await until('the scratch folder to go', () => {
        fs.rmSync(dir, { recursive: true, force: true });
        return true;
      });
    },
  };
}
