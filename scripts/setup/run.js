import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Ends the script with a status; whatever failed has already said why. */
export class Exit extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`Exit status ${status}`);
    this.status = status;
  }
}

/**
 * Runs a command in the checkout, passing signals on to it, and throws `Exit` if it fails.
 * @param {string[]} argv
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function run([file = '', ...args], options = {}) {
  const child = spawn(file, args, { cwd: ROOT, stdio: 'inherit', ...options });
  const forward = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal);
  process.on('SIGINT', forward).on('SIGTERM', forward);
  try {
    const [code, signal] = await once(child, 'exit');
    if (code !== 0) throw new Exit(code ?? 128 + Reflect.get(constants.signals, signal));
  } finally {
    process.off('SIGINT', forward).off('SIGTERM', forward);
  }
}

/**
 * Like `run`, for set-up: standard output is left to the task itself, which may print JSON.
 * @param {string[]} argv
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function runAside(argv, options = {}) {
  return run(argv, { stdio: ['ignore', process.stderr, process.stderr], ...options });
}
