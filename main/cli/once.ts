import { plainDesk } from '../service/desk';
import { Station } from '../service/station';

/** Runs a one-off command. It only reads; edits go to the owner through the inbox. */
export async function withStation(
  command: (station: Station) => Promise<void> | void,
  hosts?: string[],
): Promise<void> {
  const station = new Station({
    env: process.env,
    desk: plainDesk(process.env),
    once: true,
    hosts,
  });
  try {
    await command(station);
  } finally {
    station.close();
  }
}
