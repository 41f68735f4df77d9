// Prevents double alerts. An agent on a watched remote host gets a second row while a local `ssh`
// pane shows it. That row is the duplicate, and the remote host's row is the original. Pure.
import { namesHost } from '../hosts/ssh';
import type { AlertLog } from '../model/alert-log';
import { withoutSpaces } from '../model/text';
import type { Need } from '../monitor/board/needs';
import { planAlerts, NOT_SENT, type Plan, type PlanInput } from './plan';

/** Where an agent was found. `relay` is a local pane that runs `ssh` or a similar program. */
export type AgentLocation =
  | { type: 'relay'; screen: string; argv: string[] }
  | { type: 'remote-pane'; screen: string; isShown: boolean }
  | { type: 'remote-headless' };

// The share of lines that must match. The rest may be timers and spinners, which keep changing.
const SAME_LINES = 0.8;
const SAME_ONSET_MS = 10_000;
// A remote host is polled less often than a local pane, so its row can be one poll behind.
const HOST_LAG_MS = 2500;

/** Like `planAlerts`, but an agent with two rows gets one alert, from whichever row is first. */
export function planWithoutDuplicates(
  input: PlanInput,
  locate: (need: Need) => AgentLocation | undefined,
): Plan {
  const { needs, alertLog, now } = input;
  const sentRecords = { ...alertLog.told };
  const duplicates = new Map<Need, Need>();
  const unsure = new Set<Need>();
  for (const need of needs) {
    const location = locate(need);
    if (location?.type !== 'relay') continue;
    const alike = needs.filter(
      (other) => isAlike(need, other) && locate(other)?.type.startsWith('remote'),
    );
    const original =
      originalOf(need, location, alike, locate) ??
      alike.find(({ episode }) => episode.id === sentRecords[need.episode.id]?.sameAs);
    if (original) duplicates.set(need, original);
    else if (alike.length > 0 && now - need.noticedAt < HOST_LAG_MS) unsure.add(need);
  }
  for (const [duplicate, { episode }] of duplicates) {
    const { sameAs = episode.id, ...sent } = sentRecords[duplicate.episode.id] ?? NOT_SENT;
    // An alert sent for the duplicate covers one episode only: the agent may ask the same again.
    if (sent.at !== null && sameAs === episode.id) sentRecords[episode.id] ??= sent;
  }
  const merged = needs
    .filter((need) => !duplicates.has(need))
    .map((need) => (unsure.has(need) ? { ...need, steady: false } : need))
    .map((need) =>
      [...duplicates].reduce((all, [m, of]) => (of === need ? merge(all, m) : all), need),
    );
  const plan = planAlerts({
    ...input,
    needs: merged,
    alertLog: { ...alertLog, told: sentRecords },
  });
  return { ...plan, alertLog: withDuplicates(plan.alertLog, duplicates) };
}

function isAlike(a: Need, b: Need): boolean {
  const isKnown = b.agent.state !== 'unknown';
  return isKnown && a.agent.kind === b.agent.kind && a.episode.state === b.episode.state;
}

function originalOf(
  duplicate: Need,
  { screen, argv }: Extract<AgentLocation, { type: 'relay' }>,
  alike: Need[],
  locate: (need: Need) => AgentLocation | undefined,
): Need | undefined {
  const shown = withoutSpaces(screen);
  const isOnScreen = (line: string): boolean => shown.includes(line);
  const inPane = alike.find((need) => {
    const location = locate(need);
    if (location?.type !== 'remote-pane' || !location.isShown) return false;
    const lines = linesOf(location.screen);
    const isSameScreen = lines.filter(isOnScreen).length > lines.length * SAME_LINES;
    const [asked, askedHere] = [need, duplicate].map(({ agent }) =>
      withoutSpaces(agent.question?.text ?? ''),
    );
    return isSameScreen && (!asked || !askedHere || asked === askedHere);
  });
  // An agent that runs in the ssh login itself, outside tmux, has no remote screen to compare.
  const [headless, another] = alike.filter(
    (need) =>
      locate(need)?.type === 'remote-headless' &&
      namesHost(argv, need.agent.host) &&
      Math.abs(need.episode.since - duplicate.episode.since) < SAME_ONSET_MS,
  );
  return inPane ?? (another ? undefined : headless);
}

/** Looking at, muting or snoozing either row applies to the agent. */
function merge(need: Need, duplicate: Need): Need {
  const [own, other] = [need.episode, duplicate.episode];
  return {
    ...need,
    looking: need.looking || duplicate.looking,
    agent: { ...need.agent, muted: need.agent.muted || duplicate.agent.muted },
    episode: {
      ...own,
      seen: own.seen || other.seen,
      snoozedUntil: Math.max(own.snoozedUntil ?? 0, other.snoozedUntil ?? 0) || null,
    },
  };
}

/** Marks each duplicate like its original, so no alert is repeated if the host stops answering. */
function withDuplicates(alertLog: AlertLog, duplicates: Map<Need, Need>): AlertLog {
  const sentRecords = { ...alertLog.told };
  for (const [duplicate, { episode }] of duplicates) {
    const sent = sentRecords[episode.id] ?? NOT_SENT;
    sentRecords[duplicate.episode.id] = { ...sent, sameAs: episode.id };
  }
  return { ...alertLog, told: sentRecords };
}

function linesOf(screen: string): string[] {
  return screen.split('\n').map(withoutSpaces).filter(Boolean);
}
