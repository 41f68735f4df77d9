// Starts the longest files first, so that the run does not end with one of them running alone.
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Vitest orders by the times of its last run, but a fresh clone has none. */
const SLOWEST = [
  'conversations/relaunch.linux',
  'conversations/lives',
  'e2e/owners',
  'actions/new',
  'e2e/desktop',
  'actions/send',
  'e2e/faults',
  'e2e/socket',
  'e2e/crashes',
  'conversations/relaunch-rights.linux',
  'e2e/requests',
  'e2e/status-line',
  'e2e/timeline-gaps',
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
