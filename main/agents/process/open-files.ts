import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import { ownPidsOf } from './own-processes';

/** The files that an agent's own processes hold open, and not those of the tools that it runs. */
export async function openFilesOf({ inspector }: Host, process: ProcessNode): Promise<string[]> {
  return (await Promise.all(ownPidsOf(process).map((pid) => inspector.openFiles(pid)))).flat();
}
