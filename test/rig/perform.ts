// The half of the rig that needs no network. run.ts starts it, cut off where the system allows.
import { kindById } from './kinds';
import { play, type Plan, type Report } from './play';
import { setupNamed } from './setups';
import { configure } from './setups/setup';

const plan: Plan = JSON.parse(process.argv[2] ?? '');
let passed = 0;
let failed = 0;

for (const { id, version, setup: name = id, size = plan.size } of plan.kinds) {
  const setup = name === id ? undefined : setupNamed(name);
  const kind = { ...kindById(id), version };
  const report: Report = (step, fault) => {
    if (fault) failed++;
    else passed++;
    console.log(
      `${fault ? 'FAIL' : 'ok  '} ${name} ${version} ${step}${fault ? `: ${fault}` : ''}`,
    );
  };
  await play(setup ? configure(kind, setup) : kind, { ...plan, size }, report, setup);
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
