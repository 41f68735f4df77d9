// What a kind's process may be, besides an agent that has a terminal to itself.
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import type { Screen } from '../../model/verdict';
import type { Kind } from '../kind';
import { builtInKind } from '../kinds';
import { argumentsOf } from './own-processes';

/** An agent that runs in the background, with no terminal of the person's. */
export interface Job {
  id: string;
  /** A terminal that shows the job has this as its title. */
  name: string;
  cwd: string | null;
  /** Some terminal shows it now. */
  isAttached: boolean;
}

export type Role =
  /** `cwd` is set if it does not work in the folder of its process. */
  | { type: 'agent'; cwd?: string | null }
  | { type: 'job'; job: Job }
  /** It waits to be given a job, or a conversation. */
  | { type: 'spare' }
  /** It shows a job, or a list of them. `job` is the one that it was opened on. */
  | { type: 'viewer'; job: string | null };

export interface Roles {
  /** The first argument of the process under which each job runs. */
  jobHost?: string;
  /** The arguments that show a job in a terminal. */
  attach?(job: string): string[];
  /** Whether, with these arguments, an editor's panel or another program drives it through pipes. */
  isPiped(args: string[]): boolean;
  /** So driven, it is a server, whose client gives each conversation its folder and its rights. */
  pipesToServer?: true;
  /** The variable that names what drives it, and the values that stand for a script. */
  driver?: { variable: string; scripts: RegExp };
  /** The flag that gives a teammate the conversation of its lead. */
  leadFlag?: string;
  /** Gives a function that reads a process's present role from the kind's own files. */
  loadReader(): Promise<RoleReader>;
}

/** Takes the process as it is now, and the conversation that its row shows. */
export type ReadRole = (process: ProcessNode, conversation?: string | null) => Promise<Role>;
export type RoleReader = (host: Host, process: ProcessNode) => Promise<ReadRole>;

export function rolesOf(kind: Pick<Kind, 'id'>): Roles | undefined {
  return builtInKind(kind.id)?.roles;
}

export function isPiped(process: ProcessNode, roles: Roles | undefined): boolean {
  return roles?.isPiped(argumentsOf(process)) ?? false;
}

export function isServer(process: ProcessNode, roles: Roles | undefined): boolean {
  return roles?.pipesToServer === true && isPiped(process, roles);
}

/**
 * A viewer can move to the list of jobs, or to another job, and no file says so. The job that it
 * shows is named in its title after any spinner, and in a border near the bottom of its screen.
 */
export function showsJob({ title, text }: Screen, { name }: Job): boolean {
  if (title === name || title.replace(/^[^\p{L}\p{N}] /u, '') === name) return true;
  const borders = text.split('\n').filter((line) => /^─+ .+ ─+$/.test(line));
  return borders.at(-1)?.replace(/^─+ | ─+$/g, '') === name;
}

/** The conversation of the agent that started this one as its teammate. */
export function leadOf(kind: Kind, process: ProcessNode | null): string | null {
  const at = process?.argv.indexOf(rolesOf(kind)?.leadFlag ?? '') ?? -1;
  return at > 0 ? (process?.argv[at + 1] ?? null) : null;
}
