import { plainDesktop } from '../api/plain-desktop';
import { Station } from '../api/station';

/** Runs a one-off command. It only reads; edits go to the owner through the inbox. */
export async function withStation(
  command: (station: Station) => Promise<void> | void,
  hosts?: string[],
): Promise<void> {
  const station = new Station({
    env: process.env,
    desk: plainDesktop(process.env),
    once: true,
    hosts,
  });
  try {
    await command(station);
  } finally {
    station.close();
  }
}
