import { execa } from 'execa';

const NAMESPACES = ['--net', '--pid', '--fork', '--mount', '--mount-proc', '--kill-child'];

// The shell stays as process 1, to reap orphans; all that is left ends with it.
const INSIDE = ['sh', '-c', 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && "$@"; exit $?', 'sh'];

/** What to put before a command to hide the network and other processes from it, if anything can. */
export async function isolation(): Promise<string[] | null> {
  for (const user of [[], ['--map-root-user']]) {
    const args = [...user, ...NAMESPACES, ...INSIDE];
    const { failed } = await execa('unshare', [...args, 'true'], { reject: false });
    if (!failed) return ['unshare', ...args];
  }
  return null;
}
