// The half that needs no network. run.ts starts it, cut off where the system allows.
import { Bench } from './bench';
import { checksOf } from './checks';

const [withSqlite = '', ...ids] = process.argv.slice(2);
let passed = 0;
let failed = 0;

for (const id of ids) {
  const bench = await Bench.open(id, withSqlite);
  try {
    let broken = false;
    for (const [name, check] of checksOf(bench)) {
      try {
        if (broken) throw new Error('not run, as it builds on the check that failed');
        await check();
        passed++;
        console.log(`ok   ${id} ${name}`);
      } catch (error) {
        failed++;
        console.log(`FAIL ${id} ${name}: ${(error as Error).message}`);
        if (!broken) console.log(await bench.describe());
        broken = true;
      }
    }
  } finally {
    await bench.dispose();
  }
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
