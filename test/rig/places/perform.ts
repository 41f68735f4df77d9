// The half that needs no network. run.ts starts it, cut off where the system allows.
import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { Bench } from '../conversations/bench';
import { CHECKS } from './checks';
import { Scene } from './scene';

const [programs = '{}', ...names] = process.argv.slice(2);
let failed = 0;

for (const name of names) {
  const { kind, run } = CHECKS[name];
  const bench = await Bench.open(kind, process.execPath);
  const scene = new Scene(bench);
  const startedAt = Date.now();
  try {
    for (const [program, path] of Object.entries<string>(JSON.parse(programs))) {
      await symlink(path, join(bench.scratch.root, 'bin', program));
    }
    if (!CHECKS[name].setsItselfUp) await scene.passFirstStart();
    await run(scene);
    console.log(`ok   ${name} (${Math.round((Date.now() - startedAt) / 1000)} s)`);
  } catch (error) {
    failed++;
    console.log(`FAIL ${name}: ${(error as Error).message}\n${await bench.describe()}`);
  } finally {
    await scene.dispose();
    await bench.dispose();
  }
}

console.log(`${names.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
