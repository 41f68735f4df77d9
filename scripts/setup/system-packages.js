import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Exit, ROOT, run } from './run.js';

/** @typedef {Record<string, string>} Needs A program or library, and its Debian package. */

/** @param {Needs} needs */
const onLinux = (needs) => (process.platform === 'linux' ? needs : {});

/** @type {Needs} */
export const TMUX = process.platform === 'win32' ? {} : { tmux: 'tmux' };

export const APP = onLinux({
  ...JSON.parse(readFileSync(join(ROOT, 'main/cli/runtime/linux-libraries.json'), 'utf8')),
  xdotool: 'xdotool',
});

export const TEST_DESKTOP = onLinux({
  Xvfb: 'xvfb',
  openbox: 'openbox',
  trayer: 'trayer',
  dunst: 'dunst',
  xterm: 'xterm',
  xprop: 'x11-utils',
  xprintidle: 'xprintidle',
  import: 'imagemagick',
  'dbus-daemon': 'dbus',
  'dbus-monitor': 'dbus',
  'notify-send': 'libnotify-bin',
  'fc-list': 'fontconfig, fonts-dejavu-core',
  ps: 'procps',
});

/** @type {Needs} */
export const TEST_TOOLS = {
  git: 'git',
  jq: 'jq',
  zsh: 'zsh',
  fish: 'fish',
  ...onLinux({
    ssh: 'openssh-client',
    'ssh-keygen': 'openssh-client',
    kitty: 'kitty, libgl1-mesa-dri',
    alacritty: 'alacritty, libegl1, libxkbcommon-x11-0',
    'gnome-terminal': 'gnome-terminal',
    sway: 'sway',
    'xfce4-panel': 'xfce4-panel, xfconf',
    gio: 'libglib2.0-bin',
    strace: 'strace',
    busybox: 'busybox',
  }),
};

export const RIG = onLinux({ ip: 'iproute2', ps: 'procps' });

export const ARCHIVER = onLinux({ '7zz|7z': '7zip' });

/**
 * Installs what is missing when run as root or in CI, and otherwise prints how to.
 * @param {Needs} needs
 * @returns {Promise<boolean>} Whether everything is there now.
 */
export async function ensureSystemPackages(needs) {
  const missing = missingFrom(needs);
  if (missing.length === 0) return true;

  const packages = [...new Set(missing.map((name) => needs[name]))].join(', ');
  if (mayInstall()) {
    console.error(`Installing system packages: ${packages}`);
    await updatePackageLists();
    await apt(['satisfy', '--no-install-recommends', packages]);
    const left = missingFrom(needs);
    if (left.length > 0) console.error(`Still missing: ${left.join(', ')}.`);
    return left.length === 0;
  }

  console.error(`Missing from this system: ${missing.join(', ')}.`);
  if (findProgram('apt-get')) console.error(`Install with:\n  sudo apt-get satisfy '${packages}'`);
  else if (process.platform === 'darwin')
    console.error(`Install with:\n  brew install ${packages.replaceAll(',', '')}`);
  else console.error(`Install with your package manager. Debian's names are: ${packages}.`);
  return false;
}

/**
 * @param {string} names One name, or several joined by `|`.
 * @returns {string | undefined}
 */
export function findProgram(names) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const paths = names.split('|').flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync);
}

/** @param {Needs} needs */
function missingFrom(needs) {
  const isLibrary = (/** @type {string} */ name) => name.includes('.so');
  const names = Object.keys(needs);
  const libraries = names.some(isLibrary) ? spawnSync('/sbin/ldconfig', ['-p']).stdout : null;
  // A system with no ldconfig, such as NixOS, gets the benefit of the doubt.
  return names.filter((name) =>
    isLibrary(name) ? libraries?.includes(`\t${name} `) === false : !findProgram(name),
  );
}

const isRoot = () => process.getuid?.() === 0;

const mayInstall = () => findProgram('apt-get') !== undefined && (isRoot() || process.env.CI);

/** Does nothing for a user who may not install packages. */
export async function updatePackageLists() {
  if (mayInstall()) await apt(['update']);
}

/** @param {string[]} args */
async function apt(args) {
  const asRoot = isRoot() ? [] : ['sudo', '--non-interactive'];
  const command = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '--yes'];
  command.push('-o', 'DPkg::Lock::Timeout=300');
  // apt reports its own failures, and the caller checks the result. One unreachable source fails
  // the update, though the rest may have all that is needed.
  await run([...command, ...args], { stdio: ['ignore', 'ignore', 'inherit'] }).catch((error) => {
    if (!(error instanceof Exit) || error.status > 128) throw error;
  });
}
