import type { FollowUp } from '../../model/actions';
import { clip, oneLine } from '../../model/text';
import type { LiveAgent } from '../live-agent';
import { isAtWork, type Receipt } from './deliver';

/** Long enough for the dialog of a first, quick tool call to be reported. */
const WORK_MS = 2000;
const QUIET_MS = 6000;

/** Watches the agent for a few seconds after a message, and reports how it reacted. */
export async function followUp(agent: LiveAgent, receipt: Receipt): Promise<FollowUp> {
  const start = performance.now();
  let { sawWork } = receipt;
  const last = await agent.watch(QUIET_MS, (look) => {
    const { state, summary } = look.verdict;
    sawWork ||= isAtWork(look) || (summary !== null && summary !== receipt.summary);
    return state === 'blocked' || (sawWork && performance.now() - start > WORK_MS);
  });
  const report = (outcome: FollowUp['outcome'], message: string): FollowUp => ({
    outcome,
    message,
    lines: outcome === 'idle' || outcome === 'gone' ? agent.lastLines() : [],
  });
  if (last === null) return report('gone', 'It has exited.');
  const { state, reason, question } = last.verdict;
  const detail = clip(oneLine(question?.text ?? reason ?? ''), 200);
  if (state === 'blocked') return report('blocked', `It is blocked, and needs you: ${detail}`);
  if (state === 'error') return report('error', `It shows an error: ${detail}`);
  if (isAtWork(last)) return report('working', 'It is working.');
  if (sawWork) return report('finished', 'It has worked and is idle again.');
  return report('idle', 'It is idle, with no sign of work.');
}
