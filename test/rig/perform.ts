// The half of the rig that needs no network. run.ts starts it, cut off where the system allows.
import { kindById } from './kinds';
import { play, type Plan } from './play';

const plan: Plan = JSON.parse(process.argv[2] ?? '');
let passed = 0;
let failed = 0;

for (const { id, version } of plan.kinds) {
  await play({ ...kindById(id), version }, plan, (step, fault) => {
    if (fault) failed++;
    else passed++;
    console.log(`${fault ? 'FAIL' : 'ok  '} ${id} ${version} ${step}${fault ? `: ${fault}` : ''}`);
  });
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
