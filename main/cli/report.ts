import { resolveTarget } from '../actions/target';
import type { ReportedState } from '../model/evidence';
import type { Station } from '../api/station';
import { MAX_REASON_KEPT } from '../store/reports';
import { withStation } from './once';

export function report(
  state: ReportedState,
  target: string | undefined,
  { reason }: { reason?: string },
): Promise<void> {
  return withStation(async (station) => {
    await station.catchUp();
    const { monitor, reports } = station;
    const agent = target
      ? resolveTarget(target, station.board(), monitor).id
      : await caller(station);
    if (!monitor.roster.find(agent)) throw new Error('That agent is no longer running.');
    reports.post({ agent, state, reason });
    if ([...(reason ?? '')].length > MAX_REASON_KEPT) {
      console.error(`Only the first ${MAX_REASON_KEPT} characters of the reason are kept.`);
    }
  });
}

/** By process first, since a child inherits its parent's `TMUX_PANE`. */
async function caller({ monitor, local }: Station): Promise<string> {
  const scan = await local.processes.snapshot();
  const here = monitor.roster.running.filter(([, { card }]) => card.host === local.name);
  for (const pid of scan.ancestors(process.pid)) {
    if (scan.details(pid)?.argv.includes('app-server')) {
      // Codex's daemon descends from the first pane, and has its variables, whichever it works for.
      const thread = here.find(([, { card }]) => card.conversation === process.env.CODEX_THREAD_ID);
      if (thread) return thread[0];
      throw new Error("This runs under Codex's daemon, which serves every pane. Give a target.");
    }
    const found = here.find(([, { card }]) => card.process?.pid === pid);
    if (found) return found[0];
  }
  const { TMUX = '', TMUX_PANE } = process.env;
  const inPane = here.find(
    ([, { card }]) => card.place?.pane === TMUX_PANE && TMUX.startsWith(`${card.place?.socket},`),
  );
  if (inPane) return inPane[0];
  throw new Error('No agent runs this command, and none is in its pane. Give a target.');
}
