// Starts the longest files first, so that the run does not end with one of them running alone.
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Vitest orders by the times of its last run, but a fresh clone has none. */
const SLOWEST = [
  'e2e/aim',
  'conversations/lives',
  'e2e/owners',
  'actions/new',
  'conversations/relaunch.linux',
  'e2e/desktop',
  'actions/send',
  'e2e/faults',
];

function rank({ moduleId }: TestSpecification) {
  const index = SLOWEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
  return index === -1 ? SLOWEST.length : index;
}

export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
