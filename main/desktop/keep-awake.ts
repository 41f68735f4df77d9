import { powerSaveBlocker } from 'electron';
import { LOCAL } from '../hosts/local';
import { WSL_PREFIX } from '../hosts/wsl';
import type { Agent } from '../model/board';

/** An agent on an SSH host goes on while this machine sleeps. A stuck one may never end. */
function needsThisMachine({ host, state }: Agent): boolean {
  const isHere = host === LOCAL || host.startsWith(WSL_PREFIX);
  return isHere && (state === 'working' || state === 'retrying');
}

/** Keeps the machine from sleeping when idle. The screen may still turn off and lock. */
export class KeepAwake {
  private blocker: number | null = null;

  update(isAllowed: boolean, agents: Agent[]): void {
    if (isAllowed && agents.some(needsThisMachine)) {
      this.blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (this.blocker !== null) {
      powerSaveBlocker.stop(this.blocker);
      this.blocker = null;
    }
  }
}
