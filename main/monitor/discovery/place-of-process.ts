// Decides where an agent with no pane lives, from its ancestors and its arguments. Pure.
import { isSandbox } from '../../agents/process/identify';
import { outerProgramOf, type OuterProgram } from '../../agents/process/outer-program';
import { isPiped, isServer, type Roles } from '../../agents/process/roles';
import type { ProcessNode } from '../../model/process';
import type { ProcessSnapshot } from '../../platform/process-table';
import type { HeadlessAgent } from './found-agent';

export interface PlaceClues {
  scan: ProcessSnapshot;
  process: ProcessNode;
  roles: Roles | undefined;
  env: Record<string, string>;
  /** It has the flag with which it runs one prompt and exits. */
  hasPrompt: boolean;
}

export type Location = Pick<HeadlessAgent, 'place' | 'outer' | 'isOneShot'>;

export const NOWHERE: Location = { place: 'none', outer: null, isOneShot: false };
export const IN_BACKGROUND: Location = { ...NOWHERE, place: 'background' };

/** Scripts start servers too, so one counts only if an editor runs it, and not in a terminal. */
export function isPipedAgent(
  scan: ProcessSnapshot,
  process: ProcessNode,
  roles: Roles | undefined,
): boolean {
  if (!isServer(process, roles)) return isPiped(process, roles);
  const outer = outerProgramOf(scan, process.pid);
  return isEditor(outer) && (!process.foreground || outer?.process.foreground === true);
}

function isEditor(outer: OuterProgram | null): boolean {
  return outer?.type === 'editor' || outer?.type === 'neovim';
}

export function locate(clues: PlaceClues): Location {
  const { scan, process, roles, hasPrompt } = clues;
  const outer = outerProgramOf(scan, process.pid);
  // With its input piped, it takes further prompts.
  return { outer, place: placeOf(clues, outer), isOneShot: hasPrompt && !isPiped(process, roles) };
}

function placeOf(clues: PlaceClues, outer: OuterProgram | null): Location['place'] {
  const { process, roles, env, hasPrompt } = clues;
  const isInEditor = isEditor(outer);
  if (isPiped(process, roles)) {
    const driver = env[roles?.driver?.variable ?? ''];
    const isScript = driver === undefined ? hasPrompt : roles?.driver?.scripts.test(driver);
    return isInEditor || !isScript ? 'editor' : 'none';
  }
  if (!hasKeyboard(clues)) return 'none';
  return isInEditor ? 'editor' : 'terminal';
}

/** A sandbox may start its command in a session of its own, which has no foreground. */
function hasKeyboard({ scan, process }: PlaceClues): boolean {
  if (process.foreground) return true;
  const above = scan.ancestors(process.pid).flatMap((pid) => scan.details(pid) ?? []);
  const nearest = above.find(({ foreground }) => foreground);
  return nearest !== undefined && isSandbox({ ...nearest, children: [] });
}
