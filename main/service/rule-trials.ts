import { explain, resolveKinds } from '../agents';
import type { PaneTrial } from '../model/ipc';
import type { KindSettings } from '../model/settings';
import { capture } from '../tmux/capture';
import { list, type Pane } from '../tmux/listing';
import { setPaneOption } from '../tmux/options';
import type { Station } from './station';

const MAX_PANES = 30;

/** What a kind, as it is being edited, makes of the open panes. Its own panes come first. */
export async function tryKind(
  { tmux, monitor }: Station,
  id: string,
  draft: KindSettings,
): Promise<PaneTrial[]> {
  const kind = resolveKinds({ [id]: { ...draft, enabled: true } }).find((one) => one.id === id);
  if (kind === undefined) throw new Error(`The settings for ${id} do not make a kind.`);
  const sightings = new Map(monitor.liveRows().map(({ sighting }) => [sighting.pane.id, sighting]));
  const rank = (pane: Pane): number => Number(sightings.get(pane.id)?.kind.id !== id);
  const panes = (await list(tmux)).panes.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_PANES);
  const screens = await capture(
    tmux,
    panes.map((pane) => pane.id),
  );
  const trials: PaneTrial[] = [];
  for (const pane of panes) {
    const [screen, sighting, [place]] = [screens.get(pane.id), sightings.get(pane.id), pane.places];
    if (screen === undefined) continue;
    trials.push({
      pane: pane.id,
      location: `${place.sessionName}:${place.windowIndex}.${pane.index}`,
      command: pane.command,
      kind: sighting?.kind.id ?? null,
      pinned: pane.pinnedKind !== '',
      screen: screen.text,
      ...explain(kind, screen, sighting?.context),
    });
    // A slow rule uses up its time limit on every pane; the app goes on in between.
    await new Promise(setImmediate);
  }
  return trials;
}

/** Says which kind runs in a pane, or with null leaves that to Panelight again. */
export async function pinPane(station: Station, pane: string, kind: string | null): Promise<void> {
  if (kind !== null) station.monitor.kinds.require(kind);
  if (!(await list(station.tmux)).panes.some(({ id }) => id === pane)) {
    throw new Error(`tmux has no pane ${pane}.`);
  }
  await station.tmux.run([setPaneOption(pane, '@panelight-kind', kind ?? '')]);
}
