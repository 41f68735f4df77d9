import type { ReportedState } from '../model/evidence';
import { MAX_REASON_KEPT } from '../store/reports';
import { connect, targetOf } from './connect';

export function report(
  state: ReportedState,
  target: string | undefined,
  { reason }: { reason?: string },
): Promise<void> {
  return connect({}, async (call) => {
    const id = target
      ? (await call('findAgent', targetOf(target))).id
      : await call('findCallingAgent', undefined);
    await call('report', { id, state, reason });
    if ([...(reason ?? '')].length > MAX_REASON_KEPT) {
      console.error(`Only the first ${MAX_REASON_KEPT} characters of the reason are kept.`);
    }
  });
}
