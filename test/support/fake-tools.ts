import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A PATH that holds only the given programs: shell scripts that also record their arguments. */
export function fakeTools(scripts: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'pl-tools-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const [name, body] of Object.entries(scripts)) {
    const log = join(folder, name);
    writeFileSync(log, '');
    const script = `#!/bin/sh\nprintf '%s\\0' "$@" '<end>' >> '${log}'\n${body}\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  return {
    PATH: bin,
    calls: (name: string) =>
      readFileSync(join(folder, name), 'utf8')
        .split('<end>\0')
        .slice(0, -1)
        .map((call) => call.split('\0').slice(0, -1)),
  };
}
