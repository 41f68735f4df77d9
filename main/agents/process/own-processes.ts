// Tells an agent's own processes from the tools that it runs.
import type { ProcessNode } from '../../model/process';
import { programsOf } from './programs';

const WRAPPER_DEPTH = 3;

export function argumentsOf(node: ProcessNode): string[] {
  return programsOf(node).at(-1)?.args ?? [];
}

/** An agent's process, and those to which it hands its arguments on, as a launcher does. */
export function ownPidsOf(node: ProcessNode, depth = WRAPPER_DEPTH): number[] {
  const isLauncher = programsOf(node).length > 1;
  // In npm's title an empty argument is one more space, and a process table may leave it out.
  const lineOf = (one: ProcessNode): string =>
    argumentsOf(one).join(' ').replace(/ +/g, ' ').trim();
  const own = lineOf(node);
  const passedOn = (child: ProcessNode): number[] =>
    lineOf(child) === own ? ownPidsOf(child, depth - 1) : child.children.flatMap(passedOn);
  return [node.pid, ...(isLauncher && depth > 0 ? node.children.flatMap(passedOn) : [])];
}
