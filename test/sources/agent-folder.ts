import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { AgentSnapshot, RecordsReader } from '../../main/agents/records/reader';
import { localHost } from '../../main/hosts/local';

/** A home folder in which a reader follows process 7, which started in `shop` at time 0. */
export function agentFolder(reader: RecordsReader, argv: string[]) {
  const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'records-')));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const cwd = join(home, 'shop');
  const host = localHost({});

  function write(name: string, content: string | object): void {
    fs.mkdirSync(dirname(join(home, name)), { recursive: true });
    fs.writeFileSync(
      join(home, name),
      typeof content === 'string' ? content : JSON.stringify(content),
    );
  }

  function track() {
    const start = { host, env: { HOME: home }, startedAt: 0, known: null };
    const read = reader.trackAgent({ ...start, hookFolder: join(home, 'requests') });
    const process = { pid: 7, name: argv[0], argv, executable: null, children: [] };
    return (more: Partial<AgentSnapshot> = {}) =>
      read({ process, cwd, title: null, hasTwin: false, ...more } as AgentSnapshot);
  }
  return { home, cwd, host, write, track };
}
