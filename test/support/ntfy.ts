// The real ntfy server, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { ensureNtfy, ntfyProgram } from '../../scripts/setup/ntfy.js';
import { until } from './until';

export interface NtfyMessage {
  title: string;
  message: string;
  priority?: number;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a server that keeps its files in `dir`. The caller must `stop` it. */
export async function startNtfy(dir: string) {
  await ensureNtfy();
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const config = join(dir, 'ntfy.yml');
  // Tests ask for the messages far more often than the usual limit allows.
  writeFileSync(config, `listen-http: "${address}"\nvisitor-request-limit-burst: 100000\n`);
  const child = spawn(ntfyProgram(), ['serve', '--config', config], {
    env: { HOME: dir },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  await until('ntfy', async () => (await fetch(`${url}/v1/health`)).ok).catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    url,
    stop,
    /** Makes it accept connections and answer none, or answer again. */
    freeze: (isFrozen: boolean) => child.kill(isFrozen ? 'SIGSTOP' : 'SIGCONT'),
    /** All that was published to a topic, oldest first. */
    async messages(topic: string): Promise<NtfyMessage[]> {
      const lines = (await (await fetch(`${url}/${topic}/json?poll=1`)).text()).split('\n');
      return lines.filter(Boolean).map((line) => JSON.parse(line));
    },
  };
}
