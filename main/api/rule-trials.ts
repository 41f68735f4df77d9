import { viewsOf, type PaneRef } from '../actions/jump';
import { explain, resolveKinds } from '../agents';
import type { PaneTrial } from '../model/ipc';
import type { KindSettings } from '../model/settings';
import type { Monitor } from '../monitor/monitor';
import type { PaneAgent } from '../monitor/evidence/screen-source';
import { capture } from '../tmux/capture';
import { setPaneOption } from '../tmux/options';

const MAX_PANES = 30;

/** Names a pane among those of every server. */
function keyOf({ tmux, pane }: PaneRef): string {
  return `${tmux.host.name} ${tmux.socket} ${pane.id}`;
}

async function openPanes(monitor: Monitor): Promise<PaneRef[]> {
  const views = await viewsOf(monitor.servers);
  return views.flatMap(({ tmux, listing }) => listing.panes.map((pane) => ({ tmux, pane })));
}

/** What a kind, as it is being edited, makes of the open panes. Its own panes come first. */
export async function tryKind(
  monitor: Monitor,
  id: string,
  draft: KindSettings,
): Promise<PaneTrial[]> {
  const kind = resolveKinds({ [id]: { ...draft, enabled: true } }).find((one) => one.id === id);
  if (kind === undefined) throw new Error(`The settings for ${id} do not make a kind.`);
  const sightings = new Map<string, PaneAgent>();
  for (const { sighting } of monitor.liveRows()) sightings.set(keyOf(sighting), sighting);
  const rank = (spot: PaneRef): number => Number(sightings.get(keyOf(spot))?.kind.id !== id);
  const spots = (await openPanes(monitor)).sort((a, b) => rank(a) - rank(b)).slice(0, MAX_PANES);
  const trials: PaneTrial[] = [];
  // One at a time, so that the app goes on in between when a slow rule uses up its time limit.
  for (const spot of spots) {
    const { tmux, pane } = spot;
    const screen = (await capture(tmux, [pane.id])).get(pane.id);
    if (screen === undefined) continue;
    const [sighting, [place]] = [sightings.get(keyOf(spot)), pane.places];
    const host = tmux.host.isLocal ? '' : ` on ${tmux.host.name}`;
    trials.push({
      pane: keyOf(spot),
      location: `${place.sessionName}:${place.windowIndex}.${pane.index}${host}`,
      command: pane.command,
      kind: sighting?.kind.id ?? null,
      pinned: pane.pinnedKind !== '',
      screen: screen.text,
      ...explain(kind, screen, sighting?.context),
    });
  }
  return trials;
}

/** The pane that a trial was made on. */
export async function triedPane(monitor: Monitor, key: string): Promise<PaneRef> {
  const spot = (await openPanes(monitor)).find((open) => keyOf(open) === key);
  if (spot === undefined) throw new Error('That pane has closed.');
  return spot;
}

/** Says which kind runs in a pane, or with null leaves that to Panelight again. */
export async function pinPane(
  monitor: Monitor,
  { tmux, pane }: PaneRef,
  kind: string | null,
): Promise<void> {
  if (kind !== null) monitor.kinds.require(kind);
  await tmux.run([setPaneOption(pane.id, '@panelight-kind', kind ?? '')]);
}
