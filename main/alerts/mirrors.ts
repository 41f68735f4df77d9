// Prevents double alerts. An agent on a watched remote host gets a second row while a local `ssh`
// pane shows it. That row is the duplicate, and the remote host's row is the original. Pure.
import { namesHost } from '../hosts/ssh';
import type { Ledger } from '../model/ledger';
import type { Need } from '../monitor/board/needs';
import { planAlerts, UNTOLD, type Plan, type Situation } from './plan';

/** Where an agent was found. `relay` is a local pane that runs `ssh` or a similar program. */
export type Source =
  | { type: 'relay'; screen: string; argv: string[] }
  | { type: 'remote-pane'; screen: string; isShown: boolean }
  | { type: 'remote-headless' };

// The share of lines that must match. The rest may be timers and spinners, which keep changing.
const SAME_LINES = 0.8;
const SAME_ONSET_MS = 10_000;
// A remote host is polled less often than a local pane, so its row can be one poll behind.
const HOST_LAG_MS = 2500;

/** Like `planAlerts`, but an agent with two rows gets one alert, from whichever row is first. */
export function planWithMirrors(
  situation: Situation,
  sourceOf: (need: Need) => Source | undefined,
): Plan {
  const { needs, ledger, now } = situation;
  const told = { ...ledger.told };
  const mirrors = new Map<Need, Need>();
  const unsure = new Set<Need>();
  for (const need of needs) {
    const source = sourceOf(need);
    if (source?.type !== 'relay') continue;
    const alike = needs.filter(
      (other) => isAlike(need, other) && sourceOf(other)?.type.startsWith('remote'),
    );
    const original =
      originalOf(need, source, alike, sourceOf) ??
      alike.find(({ episode }) => episode.id === told[need.episode.id]?.sameAs);
    if (original) mirrors.set(need, original);
    else if (alike.length > 0 && now - need.noticedAt < HOST_LAG_MS) unsure.add(need);
  }
  for (const [mirror, { episode }] of mirrors) {
    const { sameAs = episode.id, ...sent } = told[mirror.episode.id] ?? UNTOLD;
    // An alert sent for the duplicate covers one episode only: the agent may ask the same again.
    if (sent.at !== null && sameAs === episode.id) told[episode.id] ??= sent;
  }
  const merged = needs
    .filter((need) => !mirrors.has(need))
    .map((need) => (unsure.has(need) ? { ...need, steady: false } : need))
    .map((need) =>
      [...mirrors].reduce((all, [m, of]) => (of === need ? merge(all, m) : all), need),
    );
  const plan = planAlerts({ ...situation, needs: merged, ledger: { ...ledger, told } });
  return { ...plan, ledger: withMirrors(plan.ledger, mirrors) };
}

function isAlike(a: Need, b: Need): boolean {
  const isKnown = b.agent.state !== 'unknown';
  return isKnown && a.agent.kind === b.agent.kind && a.episode.state === b.episode.state;
}

function originalOf(
  mirror: Need,
  { screen, argv }: Extract<Source, { type: 'relay' }>,
  alike: Need[],
  sourceOf: (need: Need) => Source | undefined,
): Need | undefined {
  const shown = squeeze(screen);
  const isOnScreen = (line: string): boolean => shown.includes(line);
  const inPane = alike.find((need) => {
    const source = sourceOf(need);
    if (source?.type !== 'remote-pane' || !source.isShown) return false;
    const lines = linesOf(source.screen);
    const isSameScreen = lines.filter(isOnScreen).length > lines.length * SAME_LINES;
    const [asked, mirrored] = [need, mirror].map(({ agent }) =>
      squeeze(agent.question?.text ?? ''),
    );
    return isSameScreen && (!asked || !mirrored || asked === mirrored);
  });
  // An agent that runs in the ssh login itself, outside tmux, has no remote screen to compare.
  const [headless, another] = alike.filter(
    (need) =>
      sourceOf(need)?.type === 'remote-headless' &&
      namesHost(argv, need.agent.host) &&
      Math.abs(need.episode.since - mirror.episode.since) < SAME_ONSET_MS,
  );
  return inPane ?? (another ? undefined : headless);
}

/** Looking at, muting or snoozing either row applies to the agent. */
function merge(need: Need, mirror: Need): Need {
  const [own, other] = [need.episode, mirror.episode];
  return {
    ...need,
    looking: need.looking || mirror.looking,
    agent: { ...need.agent, muted: need.agent.muted || mirror.agent.muted },
    episode: {
      ...own,
      seen: own.seen || other.seen,
      snoozedUntil: Math.max(own.snoozedUntil ?? 0, other.snoozedUntil ?? 0) || null,
    },
  };
}

/** Marks each duplicate like its original, so no alert is repeated if the host stops answering. */
function withMirrors(ledger: Ledger, mirrors: Map<Need, Need>): Ledger {
  const told = { ...ledger.told };
  for (const [mirror, { episode }] of mirrors) {
    const sent = told[episode.id] ?? UNTOLD;
    told[mirror.episode.id] = { ...sent, sameAs: episode.id };
  }
  return { ...ledger, told };
}

function linesOf(screen: string): string[] {
  return screen.split('\n').map(squeeze).filter(Boolean);
}

function squeeze(text: string): string {
  return text.replace(/\s/g, '');
}
