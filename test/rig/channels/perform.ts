// The half that needs no network. run.ts starts it, cut off where the system allows.
import { Bench } from '../conversations/bench';
import { codexChecks } from './codex';
import { Driver } from './driver';
import { opencodeChecks } from './opencode';

const [withSqlite = '', extent, ...ids] = process.argv.slice(2);
let passed = 0;

for (const id of ids) {
  const bench = await Bench.open(id, withSqlite, { cols: 80, rows: 24 });
  const { core, more } = (id === 'codex' ? codexChecks : opencodeChecks)(new Driver(bench));
  let current = '';
  try {
    for (const [name, check] of extent === 'short' ? core : [...core, ...more]) {
      current = name;
      await check();
      passed++;
      console.log(`ok   ${id} ${name}`);
    }
  } catch (error) {
    console.log(`FAIL ${id} ${current}: ${(error as Error).message}\n${await bench.describe()}`);
    console.log('     Its later checks build on this one, and were not run.');
    process.exitCode = 1;
  } finally {
    await bench.dispose();
  }
}

console.log(`${passed} passed${process.exitCode ? ', and some failed' : ''}`);
