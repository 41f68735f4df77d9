export function hasDisplay(env: NodeJS.ProcessEnv): boolean {
  if (process.platform === 'darwin') return !env.SSH_CONNECTION;
  return process.platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
