// The half that needs no network. run.ts starts it, cut off where the system allows.
import { Bench } from './bench';
import { checksOf } from './checks';
import { REQUEST_CHECKS } from './requests';
import { WAYS } from './ways';

const [withSqlite = '', part, ...ids] = process.argv.slice(2);
const SMALL_PANE = { cols: 80, rows: 24 };
const suites = ids.flatMap((id) => [
  ...(id in WAYS && part === 'all' ? [{ id, checks: checksOf, size: undefined }] : []),
  ...(id in REQUEST_CHECKS ? [{ id, checks: REQUEST_CHECKS[id]!, size: SMALL_PANE }] : []),
]);
let passed = 0;
let failed = 0;

for (const { id, checks, size } of suites) {
  const bench = await Bench.open(id, withSqlite, size);
  try {
    let broken = false;
    for (const [name, check] of checks(bench)) {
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
