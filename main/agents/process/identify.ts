// Finds the agent in a pane's tree of processes.
import type { ProcessNode } from '../../model/process';
import { asOuterProgram } from './outer-program';
import { baseName, programsOf, wordsOf, type Program } from './programs';
import type { ProcessMatcher } from '../definition';
import type { Kind } from '../kind';
import { plainPattern } from '../screen/patterns';

export interface Identity {
  kind: Kind;
  process: ProcessNode;
}

/** These draw the pane themselves, whatever runs inside them. */
const OWNS_THE_SCREEN = /^(?:[gn]?vim?|vim\.\w+|emacs.*|hx|helix|kak|nano|tmux.*|screen|zellij)$/;
/** These may start their command in a session of its own, which has no foreground. */
const SANDBOX = /^(?:bwrap|firejail|nsjail|sandbox-exec|unshare|setsid|sudo|doas|su|runuser)$/;
const NO_AGENT_FLAG = /^--(?:version|help|stdio|acp|experimental-acp)$/;
const SHORT_NO_AGENT_FLAG = /^-[hV]$/;
/** The word after one of these is not taken for its value. */
const SWITCH = /^--(?:debug|verbose|print-logs|yolo|dangerously-[\w-]+)$/;
const REMOTE_SHELL = /^(?:ssh|autossh|mosh|mosh-client|et|telnet|wsl|session-manager-plugin)$/;
const CONTAINER_TOOL =
  /^(?:docker|docker-compose|podman|nerdctl|container|kubectl|oc|lxc|incus|distrobox|toolbox|devcontainer|limactl|multipass|vagrant|tsh|gcloud|gh|coder|devpod|fly|flyctl|tailscale|kitten|sbx)$/;
const ENTERS = /^(?:exec|run|attach|start|debug|rsh|enter|shell|ssh)$/;

function mayBeValue(args: string[], index: number): boolean {
  const before = args[index - 1] ?? '';
  return /^-[^=]*$/.test(before) && !SWITCH.test(before);
}

/** Whether the arguments start with a match, after any options and their values. */
function hasSubcommand(args: string[], pattern: string): boolean {
  const subcommand = plainPattern(`^(?:${pattern})(?: |$)`);
  for (const [index, arg] of args.entries()) {
    if (subcommand.test(args.slice(index).join(' '))) return true;
    if (!arg.startsWith('-') && !mayBeValue(args, index)) break;
  }
  return false;
}

/** Whether the first argument that is surely no option and no option's value starts a match. */
function isChore(args: string[], pattern: string): boolean {
  const first = args.findIndex((arg, index) => !arg.startsWith('-') && !mayBeValue(args, index));
  const isOneWord = first >= 0 && !args[first]?.includes(' ');
  return isOneWord && plainPattern(`^(?:${pattern})(?: |$)`).test(args.slice(first).join(' '));
}

function isProgram(matcher: ProcessMatcher, program: Program): boolean {
  const { names, packages = [], path, runsAs } = matcher;
  const script = runsAs !== undefined && program.names.includes(runsAs) && program.script;
  const isInstalledAt = (file: string): boolean =>
    names.includes(file) ||
    packages.some((name) => file.includes(`/node_modules/${name}/`)) ||
    (path !== undefined && plainPattern(path).test(file));
  return (
    names.some((name) => program.names.includes(name)) ||
    (program.package !== null && packages.includes(program.package)) ||
    program.paths.some(isInstalledAt) ||
    (typeof script === 'string' && isInstalledAt(script))
  );
}

const REMEMBERED_PROGRAMS = 1000;
const knownPrograms = new WeakMap<Kind[], Map<string, Kind | null>>();

/** Remembered, since a machine runs the same few programs many times over. */
function kindOfProgram(program: Program, kinds: Kind[]): Kind | null {
  const known = knownPrograms.get(kinds) ?? new Map<string, Kind | null>();
  knownPrograms.set(kinds, known);
  if (known.size > REMEMBERED_PROGRAMS) known.clear();
  const key = JSON.stringify([program.names, program.paths, program.package, program.script]);
  if (!known.has(key)) {
    const matching = kinds.filter((kind) => isProgram(kind.process, program));
    known.set(key, matching.find(({ builtIn }) => !builtIn) ?? matching[0] ?? null);
  }
  return known.get(key) ?? null;
}

function isTool({ process, builtIn }: Kind, { args }: Program): boolean {
  if (builtIn && args.some((arg) => NO_AGENT_FLAG.test(arg))) return true;
  if (builtIn && SHORT_NO_AGENT_FLAG.test(args.join(' '))) return true;
  if (process.chores !== undefined && isChore(args, process.chores)) return true;
  return process.notAgent !== undefined && hasSubcommand(args, process.notAgent);
}

/** `tool` is an agent's program that runs as a server or for a one-off subcommand. */
function kindOf(process: ProcessNode, kinds: Kind[]): Kind | 'tool' | null {
  for (const program of programsOf(process).reverse()) {
    const kind = kindOfProgram(program, kinds);
    if (kind !== null) return isTool(kind, program) ? 'tool' : kind;
  }
  return null;
}

/** The kind whose program a process runs, even as a server or a tool. */
export function kindOfAnyRun(process: ProcessNode, kinds: Kind[]): Kind | null {
  const found = programsOf(process).map((program) => kindOfProgram(program, kinds));
  return found.findLast((kind) => kind !== null) ?? null;
}

export function isSandbox(process: ProcessNode): boolean {
  return SANDBOX.test(commandOf(process));
}

/** Whether the foreground program of a pane would take a key as a command of its own. */
export function takesKeysItself(root: ProcessNode): boolean {
  const type = root.foreground && asOuterProgram(root)?.type;
  return type === 'neovim' || type === 'zellij' || root.children.some(takesKeysItself);
}

/** What runs under a terminal or an editor is shown there, even if that was started from a pane. */
function showsItsChildren(process: ProcessNode): boolean {
  if (OWNS_THE_SCREEN.test(commandOf(process))) return true;
  const type = process.children.length > 0 && asOuterProgram(process)?.type;
  // In the foreground, an editor's command may be running that editor's own agent in the pane.
  return type === 'editor' ? !process.foreground : Boolean(type) && process.name !== 'login';
}

function commandOf(process: ProcessNode): string {
  return baseName(wordsOf(process)[0] ?? '').replace(/\.exe$/, '');
}

function search(process: ProcessNode, kinds: Kind[], isSandboxed: boolean): Identity | null {
  if (process.stopped) return null;
  const inFront = process.foreground || isSandboxed;
  const kind = kindOf(process, kinds);
  if (kind === 'tool') return null;
  if (kind !== null && !kind.isShell) return inFront ? { kind, process } : null;
  const children = showsItsChildren(process) ? [] : process.children;
  const sandboxes = isSandboxed || (inFront && isSandbox(process));
  const found = children.flatMap((child) => search(child, kinds, sandboxes) ?? []);
  const agent = found.find((identity) => !identity.kind.isShell);
  return agent ?? (kind === null ? (found[0] ?? null) : { kind, process });
}

/** The outermost agent in the foreground, so that one which it starts never takes its place. */
export function identify(root: ProcessNode, kinds: Kind[]): Identity | null {
  return search(root, kinds, false);
}

/** The foreground process, if it shows a terminal whose processes cannot be seen from here. */
export function isRelay(root: ProcessNode): ProcessNode | null {
  const command = commandOf(root);
  if (root.stopped || OWNS_THE_SCREEN.test(command) || command === 'git') return null;
  const enters = CONTAINER_TOOL.test(command) && wordsOf(root).some((word) => ENTERS.test(word));
  if (root.foreground && (enters || REMOTE_SHELL.test(command))) return root;
  return root.children.map(isRelay).find((relay) => relay !== null) ?? null;
}
