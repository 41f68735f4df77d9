// Finds an agent's version, in its install path or on its screen.
import type { ProcessNode } from '../model/process';
import type { Screen } from '../model/verdict';
import { parseScreen } from './screen/classify';
import { programsOf } from './process/programs';
import type { Kind } from './kind';

/** A version right after the kind's own name, so that Node's or Python's is never taken. */
function versionInPath(path: string, names: string[]): string | undefined {
  const versions = path.matchAll(/([^/]*?)(?:\/versions\/|[/@-]|^)v?(\d+\.\d+\.\d+)/g);
  return [...versions].find(
    ({ 1: owner = '', index }) =>
      (owner === '' && index === 0) || names.some((name) => owner.includes(name)),
  )?.[2];
}

export function versionOf(kind: Kind, process: ProcessNode | null, screen: Screen): string | null {
  const paths = process === null ? [] : programsOf(process).flatMap((program) => program.paths);
  const inPath = paths.map((path) => versionInPath(path, kind.process.names)).find(Boolean);
  if (inPath !== undefined) return inPath;
  const { page, detector } = parseScreen(kind, screen);
  return (detector.version && page.match(detector.version)?.[1]) ?? null;
}
