import type { ProcessNode } from '../../model/process';
import { argumentsOf } from '../process/own-processes';
import { partsOf } from './arguments';

/** Whether its command line opens an earlier conversation. */
export function wasResumed(kind: string, process: ProcessNode): boolean {
  const parts = partsOf(kind, argumentsOf(process), true);
  return parts.some(({ role }) => role === 'conversation' || role === 'picks');
}
