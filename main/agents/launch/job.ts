// Finds the command that a person ran: the agent, and the wrappers between it and their shell.
import { posix } from 'node:path';
import { baseName, programsOf } from '../process/programs';
import { isInlineShell, isPersonsShell } from './shells';
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import { ancestryOf, ownConfinement, type StartedProcess } from '../../hosts/process-ancestry';

export interface Job {
  agent: StartedProcess;
  /** The outermost process that is run again. With no wrapper it is the agent. */
  top: StartedProcess;
  /** All that ends with it: the agent first, then each process above it up to its shell. */
  processes: StartedProcess[];
  /** Null where the job is its pane's own command, or has no pane. */
  shell: StartedProcess | null;
  /** What started it: its shell, or else the tmux server. */
  parent: StartedProcess;
  /** The variables that any new pane would have. */
  usualEnv: Record<string, string | undefined>;
  /** A program around it that cannot be run again, as a sandbox that holds its whole shell. */
  within: string | null;
  /** A wrapper that has replaced itself with `top`, and so has left no command line. */
  replacedWrapper: string | null;
  /** Without /proc: the processes that may have taken the place of a wrapper, such as a sandbox. */
  maybeWrapped: StartedProcess[];
  /** Its tmux server has other rights than one that Panelight would start. */
  isServerConfined: boolean;
}

/** The agent cannot be started again as it was. The message says why, in a sentence. */
export class Refusal extends Error {}

const SANDBOX =
  /sandbox|jail|^(?:bwrap|unshare|nsenter|setpriv|chroot|landrun|nono|aa-exec|runcon|capsh|systemd-run|sudo|doas|su|runuser)$/;
/** These stay as the parent, and enter their own sandbox too. */
const CONFINES_ITSELF = /^(?:unshare|nsenter|bwrap|firejail|nsjail)$/;
/** These hold a person's shell, and take no rights from it. */
const HARMLESS = /^(?:login|script|asciinema|poetry|pipenv|devbox|\w+term|\w+ \([\w-]+term\))$/;
/** These only find a program, set its variables or change its priority. */
const PASSES_ON =
  /^(?:env|nice|nohup|time|caffeinate|direnv|mise|asdf|volta|node|npx|npm|\w*sh|tmux)$/;
/** npm overwrites its arguments with a title. All it does is find the program and set variables. */
const NPM = /^npm(?: |$)/;

export function asNode({ argv }: StartedProcess): ProcessNode {
  const rest = { started: '', foreground: true, stopped: false, children: [] };
  return { pid: 0, name: baseName(argv[0] ?? ''), argv, executable: null, ...rest };
}

function nameOf(process: StartedProcess): string {
  return programsOf(asNode(process)).at(-1)?.names.at(-1) ?? '';
}

/** Below npm, or below a script that has the agent's name, is the agent's real program. */
function innermost(node: ProcessNode): ProcessNode {
  const below = (parent: ProcessNode): ProcessNode[] =>
    parent.children.flatMap((child) => [child, ...below(child)]);
  if (NPM.test(node.argv[0] ?? '')) {
    const program = below(node).find((child) => !isInlineShell(child.argv));
    return program ? innermost(program) : node;
  }
  const [own, script] = programsOf(node);
  if (!script || !own?.names.some((name) => /^(?:ba|z|da|k|fi)?sh$/.test(name))) return node;
  const isAgent = (child: ProcessNode): boolean => {
    const { names = [], paths = [] } = programsOf(child).at(-1) ?? {};
    return names.some((name) => script.names.includes(name)) && paths[0] !== script.paths[0];
  };
  const real = below(node).find(isAgent);
  return real ? innermost(real) : node;
}

export async function jobOf(host: Host, process: ProcessNode, inPane: boolean): Promise<Job> {
  const lineage = await ancestryOf(host, innermost(process).pid);
  const [agent] = lineage;
  const root = lineage.at(-1);
  if (!agent || !root || root === agent) throw new Refusal('Its process cannot be read.');
  const own = lineage.findIndex(({ pid }) => pid === process.pid);
  const subshells = lineage.filter((_, at) => isSubshell(lineage, at));
  const shellAt = lineage.findIndex(
    (one, at) => at > own && isPersonsShell(one.argv) && !subshells.includes(one),
  );
  // What is above a run with no pane may be a scheduler, or a script that starts many.
  const end = !inPane ? own + 1 : shellAt < 0 ? lineage.length - 1 : shellAt;
  const processes = lineage.slice(0, end);
  const isWrapper = ({ argv }: StartedProcess): boolean =>
    !isInlineShell(argv) && !NPM.test(argv[0] ?? '');
  const commands = processes.filter((one) => !subshells.includes(one));
  const top = commands.findLast(isWrapper) ?? agent;
  const parent = lineage[end] ?? root;
  const encloses = (outer: StartedProcess): boolean =>
    inPane
      ? isWrapper(outer) && !isPersonsShell(outer.argv) && !HARMLESS.test(nameOf(outer))
      : SANDBOX.test(nameOf(outer));
  const enclosing = lineage.slice(end, -1).find(encloses);
  const shell = inPane && shellAt >= 0 ? parent : null;
  const unconfined = top.exact ? await ownConfinement(host) : '';
  const isConfined = inPane ? areApart(parent, root) : top.confinement !== unconfined;
  const ranParent = baseName(parent.env?._ ?? '');
  const sandbox = !top.exact && SANDBOX.test(ranParent) ? ranParent : null;
  // A script or a scheduler may be in a sandbox itself, and tmux says nothing in `_`.
  const starters = inPane || isPersonsShell(parent.argv) ? [] : [parent];
  const outermost = commands.slice(-1).filter(({ argv }) => shell !== null || !isInlineShell(argv));
  const job = {
    ...{ agent, top, processes, parent, shell },
    usualEnv: (inPane ? root.env : null) ?? host.env,
    within: enclosing ? nameOf(enclosing) : isConfined ? 'a sandbox' : sandbox,
    replacedWrapper: findReplacedWrapper(top, parent, processes),
    maybeWrapped: top.exact
      ? []
      : [
          ...starters,
          ...[top, ...outermost].filter((one) => !wasRunDirectly(one, parent, one === agent)),
        ],
    isServerConfined: inPane && root.env !== null && root.confinement !== unconfined,
  };
  checkNoHiddenSandbox(job);
  return job;
}

/** `( … )` forks a shell with the same command line, which keeps its children in its own group. */
function isSubshell(lineage: StartedProcess[], at: number): boolean {
  const [child, one, parent] = [lineage[at - 1], lineage[at], lineage[at + 1]];
  if (!child || !one || !parent || !isPersonsShell(one.argv)) return false;
  return one.group === child.group && one.argv.join(' ') === parent.argv.join(' ');
}

/** The program that a shell ran to start it. bash and zsh put that in `_`; dash and fish do not. */
export function programRun({ env }: StartedProcess, parent: StartedProcess): string | null {
  return env?._ && env._ !== parent.env?._ ? posix.resolve(env.PWD ?? '/', env._) : null;
}

function wasRunDirectly(one: StartedProcess, parent: StartedProcess, isAgent: boolean): boolean {
  const ran = programRun(one, parent);
  if (ran === null) return false;
  if (NPM.test(one.argv[0] ?? '')) return /^np[mx]$/.test(baseName(ran));
  // Only an agent is likely to be hidden by a script of its own name.
  if (!isAgent && one.argv[0] === baseName(ran)) return true;
  const paths = programsOf(asNode(one)).flatMap((program) => program.paths);
  return paths.some((path) => posix.resolve(one.env?.PWD ?? '/', path) === ran);
}

/** A process whose variables cannot be read does not show its namespaces either. */
function areApart(one: StartedProcess, other: StartedProcess): boolean {
  return one.env !== null && other.env !== null && one.confinement !== other.confinement;
}

function findReplacedWrapper(
  top: StartedProcess,
  parent: StartedProcess,
  processes: StartedProcess[],
): string | null {
  const ran = baseName(programRun(top, parent) ?? '');
  const isThere = processes.some((one) =>
    programsOf(asNode(one)).some(({ names }) => names.includes(ran)),
  );
  return ran === '' || isThere || PASSES_ON.test(ran) ? null : ran;
}

function checkNoHiddenSandbox({ top, parent, replacedWrapper }: Job): void {
  const differs = areApart(top, parent) && !CONFINES_ITSELF.test(nameOf(top));
  if (differs || SANDBOX.test(replacedWrapper ?? '')) {
    throw new Refusal(
      `It runs in a sandbox${replacedWrapper ? ` of ${replacedWrapper}` : ''} whose command is not known.`,
    );
  }
}
