import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { NEW, OLD, storesIn } from './writes/stores';

const scratch = fs.mkdtempSync(join(tmpdir(), 'pl-writes-'));
const writer = join(scratch, 'writer.mjs');
const killAt = join(import.meta.dirname, 'writes/kill-at.cjs');

beforeAll(async () => {
  // electron-store asks Electron only for a default folder, which it does not get to use.
  const noElectron = join(scratch, 'no-electron.mjs');
  fs.writeFileSync(noElectron, 'export default {};');
  await build({
    mainFields: ['module', 'main'],
    entryPoints: [join(import.meta.dirname, 'writes/writer.ts')],
    alias: { electron: noElectron },
    ...{ outfile: writer, bundle: true, format: 'esm', platform: 'node' },
    banner: { js: "const require = process.getBuiltinModule('module').createRequire('/');" },
  });
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

async function holdingOld(name: string) {
  const dir = fs.mkdtempSync(join(scratch, 'home-'));
  await execa(process.execPath, [writer, dir, name, OLD]);
  return { dir, read: () => storesIn(dir)[name].read() };
}

const filesIn = (dir: string) => fs.readdirSync(dir, { recursive: true, encoding: 'utf8' });
const draftsIn = (dir: string) => filesIn(dir).filter((name) => name.includes('.tmp'));

describe.each(Object.keys(storesIn(scratch)))('%s', (name) => {
  it('keeps the old value whole through a full disk and a kill at each point, then takes the new', async () => {
    const { dir, read } = await holdingOld(name);
    const write = [writer, dir, name, NEW];
    // The kernel cuts the write short at 512 bytes, just as it does when a disk fills up.
    const limit = `ulimit -f ${name === 'setup' ? 0 : 1}; exec "$@"`;
    await execa('sh', ['-c', limit, 'sh', process.execPath, ...write], { reject: false });
    expect(read()).toBe(OLD);

    for (let point = 1; ; point++) {
      const options = { env: { KILL_AT: String(point) }, reject: false };
      const { signal, stderr } = await execa(process.execPath, ['-r', killAt, ...write], options);
      expect(stderr).toBe('');
      if (signal === undefined) {
        expect(point).toBeGreaterThan(1);
        break;
      }
      expect(read()).toBe(OLD);
    }
    expect(read()).toBe(NEW);
  });
});

it('clears away what a killed writer left, but not a write that is going on', async () => {
  const { dir } = await holdingOld('walk');
  const kill = ['-r', killAt, writer, dir, 'facts', NEW];
  await execa(process.execPath, kill, { env: { KILL_AT: '1' }, reject: false });
  const [draft] = draftsIn(dir);
  storesIn(dir).walk.write(NEW);
  expect(draftsIn(dir)).toEqual([draft]);
  fs.utimesSync(join(dir, draft), 0, 0);
  storesIn(dir).walk.write(OLD);
  expect(draftsIn(dir)).toEqual([]);
});

it('leaves a hard-linked file as it was on a full disk, and keeps the link', async () => {
  const { dir } = await holdingOld('settings');
  const [file, twin] = [join(dir, 'state/settings.json'), join(dir, 'twin')];
  fs.writeFileSync(file, '{}');
  fs.linkSync(file, twin);
  const write = [process.execPath, writer, dir, 'settings', NEW];
  await execa('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...write], { reject: false });
  expect(fs.readFileSync(twin, 'utf8')).toBe('{}');
  await execa('env', write);
  expect(JSON.parse(fs.readFileSync(twin, 'utf8')).tmuxPath).toBe(NEW);
});
