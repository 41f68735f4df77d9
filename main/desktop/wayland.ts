import { app } from 'electron';

/** There a window can neither choose its place nor take the focus. Under XWayland it can. */
export function isOnWayland(): boolean {
  return app.commandLine.getSwitchValue('ozone-platform') === 'wayland';
}
