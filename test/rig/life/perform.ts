// The half that needs no network. run.ts starts it, cut off where the system allows.
import { kindById } from '../kinds';
import { Life } from './life';

for (const kind of process.argv.slice(2).map(kindById)) {
  const life = await Life.open(kind);
  try {
    for (const [name, step] of life.steps()) {
      await step();
      console.log(`ok   ${kind.id} ${name}`);
    }
  } catch (error) {
    console.log(`FAIL ${kind.id}: ${(error as Error).stack?.slice(0, 3000)}`);
    console.log(await life.bench.framedScreen());
    process.exitCode = 1;
  } finally {
    await life.dispose();
  }
}
