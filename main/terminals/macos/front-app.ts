import { numberIn, type RunTool } from '../run-tool';

export interface FrontApp {
  bundleId: string;
  pid: number | null;
}

/** Asks Launch Services, which needs no consent. */
export async function frontApp(run: RunTool): Promise<FrontApp | null> {
  const serial = (await run(['lsappinfo', 'front'])).stdout.trim();
  if (!serial.startsWith('ASN:')) return null;
  const [bundle, pid] = await Promise.all([
    run(['lsappinfo', 'info', '-only', 'bundleid', serial]),
    run(['lsappinfo', 'info', '-only', 'pid', serial]),
  ]);
  const bundleId = /(?:CFBundleIdentifier"|bundleID)="([^"]+)"/.exec(bundle.stdout)?.[1];
  return bundleId ? { bundleId, pid: numberIn(pid.stdout, /\bpid"?\s*=\s*(\d+)/) } : null;
}
