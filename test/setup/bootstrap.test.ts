import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { nodePackagesAreCurrent } from '../../scripts/setup/node-packages.js';
import { run } from '../../scripts/setup/run.js';
import { ensureSystemPackages } from '../../scripts/setup/system-packages.js';
import { fakeTools } from '../support/fake-tools';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('system packages', () => {
  const NEEDS = { present: 'present-package', wanted: 'wanted-package' };
  const INSTALLS = `case "$*" in *satisfy*) : > "$PATH/wanted";; esac`;

  /** `env` and `sudo` are where the apt commands start, so these stand in for apt. */
  async function ensure(uid: number, CI: string, tools: Record<string, string>) {
    const { PATH, calls } = fakeTools({ present: '', 'apt-get': '', env: '', sudo: '', ...tools });
    const said = vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.spyOn(process, 'getuid').mockReturnValue(uid);
    vi.stubEnv('PATH', PATH).stubEnv('CI', CI);
    const ready = await ensureSystemPackages(NEEDS);
    return { ready, calls, said: said.mock.calls.join('\n') };
  }

  it('does nothing when all are there', async () => {
    const { ready, calls, said } = await ensure(0, '', { wanted: '' });
    expect({ ready, said, apt: calls('env') }).toEqual({ ready: true, said: '', apt: [] });
  });

  it('installs only the missing ones as root', async () => {
    const { ready, calls } = await ensure(0, '', { env: INSTALLS });
    expect(ready).toBe(true);
    expect(calls('env').map((call) => call.at(-1))).toEqual(['update', 'wanted-package']);
  });

  it('installs them in CI through a sudo that cannot prompt', async () => {
    const { ready, calls } = await ensure(1000, 'true', { sudo: INSTALLS });
    expect(ready).toBe(true);
    expect(calls('sudo')[0][0]).toBe('--non-interactive');
  });

  it('only prints the command for anyone else', async () => {
    const { ready, calls, said } = await ensure(1000, '', {});
    expect(ready).toBe(false);
    expect(said).toContain("sudo apt-get satisfy 'wanted-package'");
    expect([...calls('sudo'), ...calls('env')]).toEqual([]);
  });

  it('reports an installation that failed', async () => {
    const { ready, said } = await ensure(0, '', { env: 'exit 100' });
    expect(ready).toBe(false);
    expect(said).toContain('Still missing: wanted.');
  });
});

it('installs npm packages again only when the lock file names others', () => {
  const root = dirname(fakeTools({}).PATH);
  const write = (file: string, packages: object) =>
    writeFileSync(join(root, file), JSON.stringify({ packages }));
  write('package-lock.json', {
    '': { version: '0.1.0' },
    'node_modules/a': { version: '2.0.0' },
    'node_modules/for-another-system': { version: '1.0.0', optional: true },
  });
  expect(nodePackagesAreCurrent(root)).toBe(false);

  mkdirSync(join(root, 'node_modules'));
  write('node_modules/.package-lock.json', { 'node_modules/a': { version: '1.0.0' } });
  expect(nodePackagesAreCurrent(root)).toBe(false);
  write('node_modules/.package-lock.json', { 'node_modules/a': { version: '2.0.0' } });
  expect(nodePackagesAreCurrent(root)).toBe(true);
});

it('fails a task with the status of its command, also when a signal ends it', async () => {
  await expect(run(['/bin/sh', '-c', 'exit 3'])).rejects.toMatchObject({ status: 3 });
  await expect(run(['/bin/sh', '-c', 'kill -9 $$'])).rejects.toMatchObject({ status: 137 });
});
