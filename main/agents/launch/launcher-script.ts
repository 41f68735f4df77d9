// Without /proc, nothing shows whether a script with the agent's name has put it in a sandbox.
// So that script is run again, in place of the program that it replaced itself with.
import type { Host } from '../../hosts/host';
import { baseName } from '../process/programs';
import type { Part } from './arguments';
import { programRun, type Job } from './job';

export interface Launcher {
  path: string;
  /** The arguments that it adds by itself. */
  own: Part[];
}

export const SCRIPT_BYTES = 65_536;

/** The file with the agent's name that its shell ran, if that passes its arguments on. */
export async function launcherOf(
  host: Host,
  kind: string,
  { agent, top, parent, maybeWrapped }: Job,
  parts: Part[],
): Promise<Launcher | null> {
  const path = programRun(top, parent);
  if (top !== agent || !maybeWrapped.includes(top) || path === null) return null;
  if (![kind, baseName(agent.argv[0] ?? '')].includes(baseName(path))) return null;
  const text = (await host.files.read(path, 0, SCRIPT_BYTES))?.toString();
  if (text === undefined) return null;
  if (!/^#!.*sh\b/.test(text)) return { path, own: [] };
  const lines = text.replaceAll('\\\n', ' ').split('\n');
  const added = lines.findLast((line) => /\$\{?@/.test(line))?.split(/[\s'"]+/);
  if (added === undefined) return null;
  return { path, own: parts.filter(({ words }) => words.every((word) => added.includes(word))) };
}
