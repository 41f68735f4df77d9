// Decides where an agent with no pane lives, from its ancestors and its arguments. Pure.
import { isSandbox } from '../../agents/process/identify';
import type { OuterProgram } from '../../agents/process/outer-program';
import type { Roles } from '../../agents/process/roles';
import type { ProcessDetails, ProcessSnapshot } from '../../platform/process-table';
import type { HeadlessAgent } from './found-agent';

export interface PlaceClues {
  scan: ProcessSnapshot;
  process: ProcessDetails;
  outer: OuterProgram | null;
  roles: Roles | undefined;
  env: Record<string, string>;
  /** It was given its prompt on the command line, and exits after one turn. */
  isOneShot: boolean;
}

export function isPiped({ argv }: ProcessDetails, roles: Roles | undefined): boolean {
  return argv.some((word) => word.split('=')[0] === roles?.pipedFlag);
}

export function placeOf(clues: PlaceClues): HeadlessAgent['place'] {
  const { process, outer, roles, env, isOneShot } = clues;
  const isInEditor = outer?.type === 'editor' || outer?.type === 'neovim';
  if (roles && isPiped(process, roles)) {
    const driver = env[roles.driver.variable];
    const isScript = driver === undefined ? isOneShot : roles.driver.scripts.test(driver);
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
