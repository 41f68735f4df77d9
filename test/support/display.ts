import { startDesktop } from './desktop';

export const onLinux = process.platform === 'linux';

/** Somewhere to open a window: a private X desktop on Linux, and elsewhere the system's own. */
export async function startDisplay() {
  if (onLinux) return { ...(await startDesktop()), flags: [] };
  return {
    env: { ...process.env, SHARED_DISPLAY: '1' },
    flags: [
      // The windows of other tests cover this one.
      '--disable-backgrounding-occluded-windows',
      '--use-mock-keychain',
    ],
    stop: async () => undefined,
  };
}
