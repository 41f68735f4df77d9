/** The `host` of an agent or a problem on this machine. */
export const THIS_MACHINE = 'local';

/** `@buildbox`, or null for this machine. */
export function hostTag(host: string): string | null {
  return host === THIS_MACHINE ? null : `@${host}`;
}
