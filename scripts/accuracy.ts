// Prints how well the rules read a folder of recordings: the project's own, or `--corpus DIR`.
import { parseArgs } from 'node:util';
import { identifyByScreen } from '../main/agents';
import { messageOf } from '../main/model/wording';
import { isVisible, KINDS, readCorpus, score, screenOf, type Score } from '../test/agents/corpus';

const TRUE_STATES = ['blocked', 'error', 'retrying', 'working', 'idle'];
const READ_STATES = [...TRUE_STATES, 'hidden', 'unknown'];
const COLUMN = 10;

function share(scores: Score[]): string {
  const right = scores.filter((each) => each.right).length;
  const percent = scores.length === 0 ? '' : ` (${((100 * right) / scores.length).toFixed(1)}%)`;
  return `${right} of ${scores.length}${percent}`;
}

function printTable(kind: string, scores: Score[]): void {
  const row = (head: string, cells: string[]): void =>
    console.log(`  ${head.padEnd(12)}${cells.map((cell) => cell.padStart(COLUMN)).join('')}`);
  console.log(`${kind}: ${share(scores)}`);
  row('true \\ read', READ_STATES);
  for (const state of TRUE_STATES) {
    const reads = scores.filter(({ sample }) => sample.state === state).map(({ read }) => read);
    const counts = READ_STATES.map((column) => reads.filter((read) => read === column).length);
    if (reads.length === 0) continue;
    row(
      state,
      counts.map((count) => String(count || '·')),
    );
  }
  console.log();
}

function printGroup(title: string, scores: Score[]): void {
  if (scores.length === 0) return;
  console.log(`${title}: ${share(scores)}`);
  for (const { sample, verdict } of scores.filter(({ right }) => !right)) {
    const rule = verdict.rule ?? 'no rule';
    console.log(`  ${sample.name}: ${sample.state}, read as ${verdict.state} (${rule})`);
  }
}

function report(folder: string | undefined): void {
  const samples = readCorpus(folder);
  if (samples.length === 0) throw new Error(`no recordings in ${folder}`);
  const known = samples.filter(({ agent }) => KINDS.some(({ id }) => id === agent));
  const exited = known.filter(({ state }) => state === 'exited');
  const scores = known.filter(({ state }) => state !== 'exited').map(score);
  const visible = scores.filter(({ sample }) => isVisible(sample));
  const counted = visible.filter(({ sample }) => sample.caveat === undefined);

  for (const kind of new Set(counted.map(({ sample }) => sample.agent))) {
    printTable(
      kind,
      counted.filter(({ sample }) => sample.agent === kind),
    );
  }
  printGroup(
    'State not on screen',
    scores.filter((each) => !visible.includes(each)),
  );
  printGroup(
    'With a caveat',
    visible.filter((each) => !counted.includes(each)),
  );
  printGroup('State visible, no caveat', counted);
  const dialogs = counted.filter(({ sample }) => sample.state === 'blocked');
  const falseAlarms = counted.filter(({ read, right }) => read === 'blocked' && !right);
  console.log(`Dialogs found: ${share(dialogs)}`);
  console.log(`False blocked: ${falseAlarms.length}`);
  if (exited.length > 0) {
    const ghosts = exited.filter((sample) => identifyByScreen(screenOf(sample), KINDS) !== null);
    console.log(
      `Exited, yet taken for an agent by its screen: ${ghosts.length} of ${exited.length}`,
    );
  }
  const strangers = samples.filter((sample) => !known.includes(sample));
  if (strangers.length > 0) {
    const ids = [...new Set(strangers.map(({ agent }) => agent))].join(', ');
    console.log(`Not scored, for want of a definition: ${strangers.length} (${ids})`);
  }
}

try {
  report(parseArgs({ options: { corpus: { type: 'string' } } }).values.corpus);
} catch (error) {
  console.error(`accuracy: ${messageOf(error)}`);
  process.exitCode = 1;
}
