import { delimiter } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** A profile that takes a second on its own takes several at login. */
const TIME_LIMIT_MS = 10_000;

/** These describe that shell, or would move Panelight's files and windows after it has started. */
const NOT_ADOPTED =
  /^(?:_|PWD|OLDPWD|SHLVL|TERM|TMUX|TMUX_PANE|(?:WAYLAND_)?DISPLAY|SSH_(?!AUTH_SOCK$).*|(?:PANELIGHT|XDG|ELECTRON|ZSH_TMUX)_.*|DISABLE_AUTO_UPDATE)$/;

/** An app started from the desktop lacks what the person's shell profile sets. */
export async function adoptLoginEnv(env: NodeJS.ProcessEnv): Promise<void> {
  const { shellEnv } = await import('shell-env');
  const login = await Promise.race([shellEnv(), delay(TIME_LIMIT_MS, null)]).catch(() => null);
  for (const [name, value] of Object.entries(login ?? {})) {
    if (/^\w+$/.test(name) && !NOT_ADOPTED.test(name)) env[name] ??= value;
  }
  if (login?.PATH) env.PATH = [login.PATH, env.PATH].filter(Boolean).join(delimiter);
  // macOS always sets its own agent, which a profile replaces with one that holds the keys.
  if (login?.SSH_AUTH_SOCK) env.SSH_AUTH_SOCK = login.SSH_AUTH_SOCK;
}
