import type { Sender } from '../alerts/banners';
import { fallbackSender } from '../alerts/fallback-sender';
import { alertIcon } from '../api/resources';
import { createService, type Service } from '../api/service';
import { isPaired } from '../model/phone';
import { displayFor, type Display } from './board-display';
import { hasDisplay } from './has-display';
import { untilStopped } from './signals';

export interface WatchOptions {
  json?: boolean | undefined;
  host?: string[];
  notify?: boolean;
  markers?: 'all' | 'blocked';
  statusRight?: boolean;
  jumpKeys?: boolean;
  /** Printed above the board. */
  heading?: string;
}

export async function watch(options: WatchOptions, env: NodeJS.ProcessEnv): Promise<void> {
  const { json = false, host, notify, heading, ...statusLine } = options;
  const hasDuties = Boolean(notify) || Object.keys(statusLine).length > 0;
  const stopped = untilStopped();
  let display: Display | undefined;
  const { service }: { service: Service } = createService({
    env,
    hosts: host,
    role: notify ? (hasDesktop(env) ? 'notifier' : 'alerter') : hasDuties ? 'watch' : 'viewer',
    alerts: notify ? { send: senderFor(env, () => service), onClick: () => undefined } : undefined,
    statusLine,
    isOnShow: () => !json && process.stdout.isTTY,
    onBoard: (board) => (display ??= displayFor(json, process.stdout, heading)).show(board),
  });
  try {
    await service.start();
    if (!service.isOwner && hasDuties) {
      console.error(
        service.areFlagsHeard
          ? 'Another Panelight is running, and does what these flags ask for while this one runs.'
          : 'Another Panelight is running that does not answer, or is of another version. These flags take effect once it does, or has quit.',
      );
    }
    await stopped;
  } finally {
    await service.stop();
    display?.close();
  }
}

function hasDesktop(env: NodeJS.ProcessEnv): boolean {
  return hasDisplay(env) || Boolean(env.DBUS_SESSION_BUS_ADDRESS);
}

/** On a server with no desktop, the phone or the person's own command is the way out for alerts. */
function senderFor(env: NodeJS.ProcessEnv, service: () => Service): Sender {
  if (hasDesktop(env)) return fallbackSender(alertIcon);
  return () =>
    service().settings.alerts.command.trim() === '' && !isPaired(service().settings.phone)
      ? Promise.reject(
          new Error('there is no desktop here, and no alert command or phone in the settings'),
        )
      : Promise.resolve(() => undefined);
}
