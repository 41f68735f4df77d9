// The half that needs no network. run.ts starts it, cut off where the system allows.
import { kindById } from '../kinds';
import { Bench } from './bench';
import { checksOf } from './checks';

let passed = 0;
let failed = 0;

const [part, ...ids] = process.argv.slice(2);

for (const kind of ids.map(kindById)) {
  const bench = await Bench.open(kind);
  let fault: string | null = null;
  for (const [name, check] of checksOf(kind, part === 'answers')) {
    // Each check starts where the one before it ended.
    fault = fault
      ? 'not run, since an earlier check failed'
      : await check(bench).then(
          () => null,
          async (error: Error) => `${error.message.slice(0, 2000)}\n${await bench.framedScreen()}`,
        );
    if (fault) failed++;
    else passed++;
    console.log(`${fault ? 'FAIL' : 'ok  '} ${kind.id} ${name}${fault ? `: ${fault}` : ''}`);
  }
  await bench.dispose();
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
