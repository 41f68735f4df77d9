// The command that starts a kind, and whether an agent runs with its permission checks bypassed.
import type { ProcessNode } from '../../model/process';
import { hasExactArguments } from '../../platform/process-table';
import { programsOf } from '../process/programs';
import type { Kind } from '../kind';
import { partsOf, type Part } from '../launch/arguments';
import { flagValues } from '../launch/flag-values';
import { grammarOf } from '../launch/grammar';
import type { ScreenRegions } from '../screen/regions';
import { controlsOf } from '.';

export function usualCommand(kind: Kind): string {
  return controlsOf(kind.id).command ?? kind.process.names[0] ?? kind.id;
}

export function bypassFlag(kind: string): string | null {
  return controlsOf(kind).bypass?.[0] ?? null;
}

export function bypasses(kind: string, parts: Part[]): boolean {
  const valuesOf = (...names: string[]): string[] => flagValues(kind, parts, names);
  const { isBypassed } = grammarOf(kind);
  if (isBypassed) return isBypassed(valuesOf);
  return (controlsOf(kind).bypass ?? []).some((bypass) => {
    const [name = '', value] = bypass.split(' ');
    const given = valuesOf(name).at(-1);
    return value === undefined ? given !== undefined && given !== 'false' : given === value;
  });
}

/** A prompt that mentions the flag does not count, even where `ps` runs the two together. */
export function startedBypassed(kind: string, process: ProcessNode): boolean {
  // npm joins its arguments into one title.
  const exact = hasExactArguments(process) && process.argv.filter(Boolean).length > 1;
  return bypasses(kind, partsOf(kind, programsOf(process).at(-1)?.args ?? [], exact));
}

/** Null while a dialog or a menu hides the place where it would say so. */
export function showsBypass(kind: string, page: ScreenRegions): boolean | null {
  if (page.input === null) return null;
  const shown = `${page.text('input')}\n${page.text('footer')}`;
  return controlsOf(kind).bypassShows?.test(shown) ?? false;
}
