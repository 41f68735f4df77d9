import { readdirSync } from 'node:fs';

/** The devices of the open pseudo-terminals: `/dev/pts/0` on Linux and BSD, `/dev/ttys000` on macOS. */
export function openTerminals(): string[] {
  const [folder, pattern] =
    process.platform === 'darwin' ? ['/dev', /^ttys\d{3,}$/] : ['/dev/pts', /^\d+$/];
  try {
    return readdirSync(folder).flatMap((name) => (pattern.test(name) ? `${folder}/${name}` : []));
  } catch {
    return [];
  }
}
