import { delimiter } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const TIME_LIMIT_MS = 3000;

/** An app started from the desktop lacks what the person's shell profile sets. */
export async function adoptLoginEnv(env: NodeJS.ProcessEnv): Promise<void> {
  const { shellEnv } = await import('shell-env');
  const login = await Promise.race([shellEnv(), delay(TIME_LIMIT_MS, null)]).catch(() => null);
  if (login?.PATH) env.PATH = [login.PATH, env.PATH].filter(Boolean).join(delimiter);
  if (login?.TMUX_TMPDIR) env.TMUX_TMPDIR ??= login.TMUX_TMPDIR;
}
