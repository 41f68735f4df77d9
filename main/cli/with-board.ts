import { resolveTarget } from '../actions/target';
import type { Agent } from '../model/board';
import type { Station } from '../api/station';
import { withStation } from './once';

export interface HostOptions {
  /** SSH hosts to look on, beside those in the settings. */
  host?: string[];
}

/** Runs a one-off command once the board has been read. */
export function withBoard(
  { host }: HostOptions,
  command: (station: Station) => Promise<void> | void,
): Promise<void> {
  return withStation(async (station) => {
    await station.catchUp();
    await command(station);
  }, host);
}

export function agentOf(station: Station, target: string): Agent {
  return resolveTarget(target, station.board(), station.monitor);
}
