// Decides whether an agent with no pane is another's child, from its ancestors and its variables.
import { outerProgramOf } from '../../agents/process/outer-program';
import { argumentsOf } from '../../agents/process/own-processes';
import { CONVERSATION_VARIABLES, kindOfDaemon } from '../../agents/process/parent-agent';
import type { ProcessNode } from '../../model/process';
import type { ProcessSnapshot } from '../../platform/process-table';
import type { AgentList } from '../state/agent-list';
import type { HeadlessAgent } from './found-agent';
import type { Location } from './place-of-process';

interface FamilyClues {
  scan: ProcessSnapshot;
  process: ProcessNode;
  env: Record<string, string>;
  /** Where it lives, unless it is a child. */
  located: Location;
  /** The agents among its ancestors, nearest first. */
  agents: { id: string; pid: number }[];
}

interface Family extends Pick<HeadlessAgent, 'child' | 'ancestors'> {
  /** The process whose variables it has inherited. */
  parentPid: number | undefined;
}

/**
 * Those up to its terminal, multiplexer or editor, nearest first. That counts too, since an agent
 * that is installed in an editor's folder passes for the editor.
 */
export function ancestorsInPlace(scan: ProcessSnapshot, pid: number): number[] {
  const outer = outerProgramOf(scan, pid)?.process.pid;
  return below(scan.ancestors(pid), outer).concat(outer ?? []);
}

export function familyOf(clues: FamilyClues, known: Pick<AgentList, 'holderOf'>): Family {
  const { scan, process, env, located, agents } = clues;
  const [nearest] = agents;
  // A daemon runs the tools of every pane, but descends from the first.
  const daemon = below(scan.ancestors(process.pid), nearest?.pid).find((pid) =>
    isDaemonOf(process, scan.details(pid)?.argv),
  );
  const [holder] = CONVERSATION_VARIABLES.flatMap(
    (name) => (env[name] && known.holderOf(env[name])) || [],
  );
  const starter = daemon ?? nearest?.pid;
  const parentPid = starter ?? holder?.card.process?.pid;
  // A window that an agent has opened, as with `code .`, is the person's, whatever it has inherited.
  const hasOwnWindow =
    isAttended(located) && !ancestorsInPlace(scan, process.pid).some((pid) => pid === starter);
  if (hasOwnWindow) return { child: false, ancestors: [], parentPid };
  if (nearest && daemon === undefined) {
    return { child: true, ancestors: agents.map(({ id }) => id), parentPid };
  }
  return {
    child: holder !== undefined || daemon !== undefined,
    ancestors: holder ? [holder.agent.id, ...holder.card.ancestors] : [],
    parentPid,
  };
}

/** In tmux, an agent that a person attends has a pane. */
function isAttended({ place, outer, isOneShot }: Location): boolean {
  return place !== 'none' && !isOneShot && outer !== null && outer.type !== 'tmux';
}

/** The wrapper of a panel's server has the daemon's argument too, but only passes it on. */
function isDaemonOf(process: ProcessNode, argv: string[] = []): boolean {
  const isWrapper =
    kindOfDaemon(process.argv) && argv.join(' ').endsWith(argumentsOf(process).join(' '));
  return !isWrapper && kindOfDaemon(argv) !== undefined;
}

function below(line: number[], pid: number | undefined): number[] {
  return pid === undefined ? line : line.slice(0, line.indexOf(pid));
}
