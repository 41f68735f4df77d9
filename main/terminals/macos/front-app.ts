import { numberIn, type RunTool } from '../run-tool';

export interface FrontApp {
  bundleId: string;
  pid: number | null;
}

/** Asks Launch Services, which needs no consent. An app keeps its serial number while it runs. */
export function frontAppReader(run: RunTool): () => Promise<FrontApp | null> {
  let last: { serial: string; app: FrontApp } | null = null;
  return async () => {
    const serial = (await run(['lsappinfo', 'front'])).stdout.trim();
    if (!serial.startsWith('ASN:')) return null;
    if (last?.serial === serial) return last.app;
    const { stdout } = await run([
      'lsappinfo',
      'info',
      '-only',
      'bundleid',
      '-only',
      'pid',
      serial,
    ]);
    const bundleId = /(?:CFBundleIdentifier"|bundleID)="([^"]+)"/.exec(stdout)?.[1];
    if (!bundleId) return null;
    last = { serial, app: { bundleId, pid: numberIn(stdout, /\bpid"?\s*=\s*(\d+)/) } };
    return last.app;
  };
}
