// Finds the command that a person ran: the agent, and the wrappers between it and their shell.
import { baseName, programsOf } from '../command-line';
import { isInlineShell, isPersonsShell } from './shells';
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import { lineageOf, type Started } from '../../hosts/lineage';

export interface Job {
  agent: Started;
  /** The outermost process that is run again. With no wrapper it is the agent. */
  top: Started;
  /** All that ends with it: the agent first, then each process above it up to its shell. */
  processes: Started[];
  /** Null where the job is its pane's own command, or has no pane. */
  shell: Started | null;
  /** What started it: its shell, or else the tmux server. */
  parent: Started;
  /** The variables that any new pane would have. */
  usualEnv: Record<string, string | undefined>;
  /** A program around it that cannot be run again, as a sandbox that holds its whole shell. */
  within: string | null;
  /** A wrapper that has replaced itself with `top`, and so has left no command line. */
  vanished: string | null;
}

/** It cannot come back as it was. The message says why, in a sentence. */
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

export function asNode({ argv }: Started): ProcessNode {
  const rest = { started: '', foreground: true, stopped: false, children: [] };
  return { pid: 0, name: baseName(argv[0] ?? ''), argv, executable: null, ...rest };
}

function nameOf(process: Started): string {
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
  const lineage = await lineageOf(host, innermost(process).pid);
  const [agent] = lineage;
  const root = lineage.at(-1);
  if (!agent || !root || root === agent) throw new Refusal('Its process cannot be read.');
  const own = lineage.findIndex(({ pid }) => pid === process.pid);
  const shellAt = lineage.findIndex(({ argv }, at) => at > own && isPersonsShell(argv));
  // What is above a run with no pane may be a scheduler, or a script that starts many.
  const end = !inPane ? own + 1 : shellAt < 0 ? lineage.length - 1 : shellAt;
  const processes = lineage.slice(0, end);
  const isWrapper = ({ argv }: Started): boolean =>
    !isInlineShell(argv) && !NPM.test(argv[0] ?? '');
  const top = processes.findLast(isWrapper) ?? agent;
  const parent = lineage[end] ?? root;
  const encloses = (outer: Started): boolean =>
    inPane
      ? isWrapper(outer) && !isPersonsShell(outer.argv) && !HARMLESS.test(nameOf(outer))
      : SANDBOX.test(nameOf(outer));
  const enclosing = lineage.slice(end, -1).find(encloses);
  const isConfined = inPane && areApart(parent, root);
  const job = {
    ...{ agent, top, processes, parent },
    shell: inPane && shellAt >= 0 ? parent : null,
    usualEnv: (inPane ? root.env : null) ?? host.env,
    within: enclosing ? nameOf(enclosing) : isConfined ? 'a sandbox' : null,
    vanished: vanishedWrapper(top, parent, processes),
  };
  checkNoHiddenSandbox(job);
  return job;
}

/** A process that keeps its variables closed does not show its namespaces either. */
function areApart(one: Started, other: Started): boolean {
  return one.env !== null && other.env !== null && one.confinement !== other.confinement;
}

function vanishedWrapper(top: Started, parent: Started, processes: Started[]): string | null {
  // A shell puts the program that it runs in `_`.
  const ran = top.env?._ === parent.env?._ ? '' : baseName(top.env?._ ?? '');
  const isThere = processes.some((one) =>
    programsOf(asNode(one)).some(({ names }) => names.includes(ran)),
  );
  return ran === '' || isThere || PASSES_ON.test(ran) ? null : ran;
}

function checkNoHiddenSandbox({ top, parent, vanished }: Job): void {
  const differs = areApart(top, parent) && !CONFINES_ITSELF.test(nameOf(top));
  if (differs || SANDBOX.test(vanished ?? '')) {
    throw new Refusal(
      `It runs in a sandbox${vanished ? ` of ${vanished}` : ''} whose command is not known.`,
    );
  }
}
