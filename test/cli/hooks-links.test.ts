// Dotfile managers link an agent's settings into place.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { useStage } from '../support/use-stage';

it.each([
  ['a hard link', fs.linkSync],
  ['a symbolic link', fs.symlinkSync],
])('keeps %s, and the mode, when hooks go in and come out', async (_, link) => {
  const stage = useStage();
  const [file, twin] = [join(stage.folder('.claude'), 'settings.json'), join(stage.dir, 'twin')];
  const original = '{ "model": "opus" }\n';
  fs.writeFileSync(twin, original);
  fs.chmodSync(twin, 0o660);
  link(twin, file);
  const read = () => fs.readFileSync(twin, 'utf8');
  await stage.cli(['hooks', 'install', 'claude', '--yes']);
  expect(JSON.parse(read())).toMatchObject({ model: 'opus', hooks: { Stop: [{}] } });
  await stage.cli(['hooks', 'uninstall', 'claude', '--yes']);
  expect(read()).toBe(original);
  expect(fs.statSync(file)).toMatchObject({ ino: fs.statSync(twin).ino, mode: 0o100660 });
});
