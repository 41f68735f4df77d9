import { fileURLToPath } from 'node:url';
import type { Alert } from '../alerts/compose';

/** A file that the build put in `dist/`, beside the code. */
export function resource(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export function alertIcon({ state }: Alert): string {
  return resource(`icons/state/${state}.png`);
}
