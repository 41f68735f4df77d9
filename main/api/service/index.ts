// Builds the service of the app or of `watch`.
import { setFlagsFromString } from 'node:v8';
import { homeOf } from '../../store/home';
import { createCore, type Core, type CoreOptions } from '../core';
import { Copies, type Switches } from './copies';
import { Service, type ServiceOptions } from './service';

export type { Service };

export interface RunOptions
  extends Omit<ServiceOptions, 'extraHosts'>, Pick<CoreOptions, 'desktop' | 'now'> {
  /** SSH hosts to watch besides those in the settings. */
  hosts?: string[] | undefined;
  /** Switches that are on whatever the settings say. */
  statusLine?: Switches;
}

export function createService(options: RunOptions): { core: Core; service: Service } {
  // A monitor works in short bursts, on which V8's last compiler spends more CPU than it saves.
  setFlagsFromString('--no-opt');
  const { env, role, hosts = [], statusLine } = options;
  // A copy that only shows the board reads its own hosts, and asks nothing of the owner.
  const isViewer = role === 'viewer';
  const copies = new Copies(homeOf(env).lock, isViewer ? { hosts: [] } : { ...statusLine, hosts });
  const extraHosts = (): string[] => (isViewer ? hosts : copies.hosts);
  const core = createCore({ ...options, extraHosts });
  return { core, service: new Service(core, copies, { ...options, extraHosts }) };
}
