// A disk under a stage's state folder, which can fill up or turn read-only.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { isolated, type Stage } from './stage';

export const DISK_FAULTS = ['full', 'read-only'] as const;

/** scripts/isolate.sh gives the run a mount namespace too. Without one, folder modes stand in. */
const canMount = isolated;

export const DISK = canMount ? 'a tmpfs' : 'folder modes';

export async function faultyDisk(stage: Stage, fault: (typeof DISK_FAULTS)[number]) {
  const { home } = stage;
  if (!canMount) {
    const chmod = (mode: string) => execa('chmod', ['-R', mode, home]);
    stage.onEnd(() => chmod('u+w'));
    const dropPower = ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'];
    return {
      /** Goes in front of the product's command, since root pays no heed to modes. */
      via: process.getuid() === 0 ? dropPower : [],
      fail: () => chmod('u-w'),
      mend: () => chmod('u+w'),
    };
  }

  const settings = fs.readFileSync(stage.settingsFile);
  await execa('mount', ['-t', 'tmpfs', '-o', 'size=8m,mode=700', 'tmpfs', home]);
  stage.onEnd(() => execa('umount', ['--lazy', home]));
  fs.writeFileSync(stage.settingsFile, settings);
  const remount = (mode: string) => execa('mount', ['-o', `remount,${mode}`, home]);
  const filler = join(home, 'filler');
  const fill = () => execa('dd', ['if=/dev/zero', `of=${filler}`, 'bs=4k'], { reject: false });
  return fault === 'full'
    ? { via: [], fail: fill, mend: async () => fs.rmSync(filler) }
    : { via: [], fail: () => remount('ro'), mend: () => remount('rw') };
}
