import { chmodSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Run by root, sshd needs this empty folder, and has no option for another. */
export const SSHD_FOLDER = '/run/sshd';

/**
 * Runs a task with a TMPDIR of its own, and then removes that. Programs that are killed, and some
 * that are not, leave files there.
 * @param {() => Promise<void>} task
 */
export async function inScratchFolder(task) {
  // With no symlink in it, since tests compare paths. The name is short, as a socket's path must be.
  // macOS allows that 103 bytes, of which its own TMPDIR would take 56.
  const parent = process.platform === 'darwin' ? '/tmp' : tmpdir();
  const folder = mkdtempSync(join(realpathSync(parent), 'pl'));
  // Run by root, a test starts sway as another user, who must reach its own folder in this one.
  chmodSync(folder, 0o711);
  const mayMakeSshdFolder = process.getuid?.() === 0 && !existsSync(SSHD_FOLDER);
  const made = mayMakeSshdFolder ? [folder, SSHD_FOLDER] : [folder];
  process.env.TMPDIR = folder;
  try {
    await task();
  } finally {
    for (const path of made) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  }
}
