// The time to classify a 200×60 screen. Run with `npx tsx test/bench/classify.ts`.
import { classify } from '../../main/agents';
import type { Screen } from '../../main/model/verdict';
import { isVisible, kindNamed, readCorpus, type Sample } from '../agents/corpus';

const [COLUMNS, ROWS] = [200, 60];
const TARGET_MS = 0.2;
const [BATCHES, CALLS] = [5, 100];
const PROSE = '  The total is summed in floating point, which loses cents on large orders.';

/** A recording with its rules drawn to the full width, under full lines of prose. */
function enlarge({ screen, title }: Sample): Screen {
  const lines = screen
    .trimEnd()
    .split('\n')
    .map((line) =>
      line.replace(
        /([─▔▀╌])\1{9}/u,
        (run, dash: string) => run + dash.repeat(Math.max(COLUMNS - line.length, 0)),
      ),
    );
  const filler = Array.from({ length: ROWS }, () => PROSE.repeat(3).slice(0, COLUMNS));
  return { text: `${[...filler, ...lines].slice(-ROWS).join('\n')}\n`, title };
}

/** Processor time, so that a busy machine does not count, of the median batch. */
function time(sample: Sample): number {
  const [kind, screen] = [kindNamed(sample.agent), enlarge(sample)];
  const batches = Array.from({ length: BATCHES }, () => {
    const start = process.cpuUsage();
    for (let call = 0; call < CALLS; call++) classify(kind, screen);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / CALLS;
  });
  return batches.sort((a, b) => a - b)[Math.floor(BATCHES / 2)] ?? NaN;
}

const samples = readCorpus().filter((sample) => isVisible(sample) && (sample.cols ?? 0) >= 120);
const results = samples.map((sample) => ({ name: sample.name, ms: time(sample) }));
results.sort((a, b) => a.ms - b.ms);
const at = (part: number): string =>
  `${results[Math.floor((results.length - 1) * part)]?.ms.toFixed(3)} ms`;
console.log(`classify, ${results.length} screens at ${COLUMNS}×${ROWS} (target ${TARGET_MS} ms)`);
console.log(`  median ${at(0.5)}, p95 ${at(0.95)}, slowest ${at(1)} (${results.at(-1)?.name})`);
