import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { archiveFolder } from 'zip-lib';
import { EXECUTABLE, obtainRuntime, type RuntimeSource } from '../../main/cli/runtime/cache';
import { assertStartable } from '../../main/cli/runtime/linux-checks';
import { releaseSource } from '../../main/cli/runtime/official-release';
import { fakeTools } from '../support/fake-tools';

let folder: string;
let cache: string;

beforeEach(async () => {
  folder = await fs.mkdtemp(join(tmpdir(), 'pl-runtime-'));
  cache = join(folder, 'cache');
});

afterEach(async () => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  await fs.rm(folder, { recursive: true });
});

const obtain = (sources: RuntimeSource[], override?: string) =>
  obtainRuntime({ override, cache, sources, say: () => {} });

async function writeRuntime(runtime: string, prints: string) {
  await fs.mkdir(dirname(join(runtime, EXECUTABLE)), { recursive: true });
  await fs.writeFile(join(runtime, EXECUTABLE), `#!/bin/sh\necho ${prints}\n`, { mode: 0o755 });
  return runtime;
}

const working = (version: string) => ({
  version,
  origin: `origin ${version}`,
  fetch: vi.fn((scratch: string) => writeRuntime(join(scratch, 'out'), version)),
});
const failing = (version: string) => ({
  ...working(version),
  fetch: vi.fn(() => Promise.reject(new Error(`no route ${version}`))),
});
const output = async (executable: string) => (await execa(executable)).stdout;

describe('choosing a runtime', () => {
  it('takes the override first, and never falls back from a wrong one', async () => {
    await obtain([working('1')]);
    const own = await writeRuntime(join(folder, 'own'), 'own');
    expect(await output(await obtain([working('1')], own))).toBe('own');
    await expect(obtain([working('1')], folder)).rejects.toThrow('ELECTRON_OVERRIDE_DIST_PATH');
  });

  it('falls back to the next source, and from then on asks neither', async () => {
    const sources = [failing('2'), working('1')];
    expect(await output(await obtain(sources))).toBe('1');
    expect(await output(await obtain(sources))).toBe('1');
    for (const source of sources) expect(source.fetch).toHaveBeenCalledOnce();
  });

  it('names every failure, and leaves nothing behind', async () => {
    await expect(obtain([failing('2'), failing('1')])).rejects.toThrow(
      /origin 2: no route 2\n.*origin 1: no route 1\n.*ELECTRON_OVERRIDE_DIST_PATH/s,
    );
    expect(await fs.readdir(cache)).toEqual([]);
  });

  it('gives runs that overlap the same whole runtime', async () => {
    const paths = await Promise.all([1, 2, 3].map(() => obtain([working('1')])));
    expect(new Set(paths).size).toBe(1);
    expect(await output(paths[0])).toBe('1');
    expect(await fs.readdir(cache)).toHaveLength(1);
  });

  it('never uses what an interrupted run left, and clears it later', async () => {
    const stalled = working('1');
    stalled.fetch.mockImplementation(async (scratch) => {
      await writeRuntime(join(scratch, 'out'), 'half');
      return new Promise(() => {});
    });
    void obtain([stalled]);
    await expect.poll(() => stalled.fetch.mock.calls).toHaveLength(1);
    const [[scratch]] = stalled.fetch.mock.calls;
    expect(await output(await obtain([working('1')]))).toBe('1');
    expect(await fs.readdir(cache)).toContain(basename(scratch));

    await fs.utimes(scratch, 0, 0);
    await obtain([working('2')]);
    expect(await fs.readdir(cache)).not.toContain(basename(scratch));
  });

  it('replaces a cached runtime that has lost its executable', async () => {
    const executable = await obtain([working('1')]);
    await fs.rename(executable, `${executable}.quarantined`);
    expect(await output(await obtain([working('1')]))).toBe('1');
  });
});

describe('downloading a release', () => {
  // Large enough to fill the pipes, which is where some unzippers stall on a newer Node.
  const LIBRARY = randomBytes(4_000_000);

  async function serveMirror(checksumOf: (archive: Buffer) => Buffer) {
    const runtime = await writeRuntime(join(folder, 'release'), 'released');
    await fs.writeFile(join(runtime, 'library'), LIBRARY);
    await fs.symlink('library', join(runtime, 'link'));
    await archiveFolder(runtime, join(folder, 'release.zip'));
    const archive = await fs.readFile(join(folder, 'release.zip'));
    const name = `electron-v${releaseSource.version}-${process.platform}-${process.arch}.zip`;
    const sums = `${createHash('sha256').update(checksumOf(archive)).digest('hex')} *${name}\n`;
    const server = createServer(({ url }, reply) =>
      reply.end(url!.endsWith(name) ? archive : sums),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    vi.stubEnv('ELECTRON_MIRROR', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  }

  it('unpacks it whole, with its modes and links', async () => {
    await serveMirror((archive) => archive);
    const executable = await obtain([releaseSource]);
    const link = join(executable.slice(0, -EXECUTABLE.length), 'link');
    expect(await output(executable)).toBe('released');
    expect(await fs.readlink(link)).toBe('library');
    expect(LIBRARY.equals(await fs.readFile(link))).toBe(true);
  });

  it('unpacks it where the cache is reached through a symlink, as a home folder can be', async () => {
    await serveMirror((archive) => archive);
    await fs.symlink(await fs.mkdtemp(join(folder, 'home-')), join(folder, 'home'));
    cache = join(folder, 'home/cache');
    expect(await output(await obtain([releaseSource]))).toBe('released');
  });

  it('refuses one whose checksum is wrong', async () => {
    await serveMirror((archive) => archive.subarray(1));
    await expect(obtain([releaseSource])).rejects.toThrow('checksum');
    expect(await fs.readdir(cache)).toEqual([]);
  });
});

describe('starting on Linux', () => {
  function check(uid: number, tools: Record<string, string>, disableSandbox = '') {
    vi.spyOn(process, 'getuid').mockReturnValue(uid);
    vi.stubEnv('PATH', fakeTools(tools).PATH);
    vi.stubEnv('ELECTRON_DISABLE_SANDBOX', disableSandbox);
    return assertStartable(join(folder, 'electron'));
  }

  it('names the libraries that are missing', async () => {
    const ldd = `printf '\\tlibc.so.6 => /lib/libc.so.6\\n\\tlibnss3.so => not found\\n'`;
    await expect(check(0, { ldd })).rejects.toThrow(/installed: libnss3\.so\..*apt-get/s);
  });

  it('asks for the setuid helper only where the sandbox has no other way', async () => {
    const restricted = { unshare: 'exit 1' };
    await expect(check(1000, restricted)).rejects.toThrow(`chmod 4755 '${folder}/chrome-sandbox'`);
    await expect(check(1000, { unshare: '' })).resolves.toBeUndefined();
    await expect(check(1000, {})).resolves.toBeUndefined();
    await expect(check(1000, restricted, '1')).resolves.toBeUndefined();
    await expect(check(0, restricted)).resolves.toBeUndefined();
  });
});
