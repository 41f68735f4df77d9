// npm run bench -- [--baseline COMMAND] [--seconds N] [part…]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { shellQuote } from '../../main/hosts/shell';
import { cpu, growth } from './cpu';
import { memory, opening, status } from './footprint';
import { latency, latencyAtScale, latencyOverSsh } from './latency';
import { slowLink, slowLinkAtScale, slowLinkQuiet } from './slow-link';

const ownBaseline = `sh ${shellQuote(fileURLToPath(new URL('baseline.sh', import.meta.url)))}`;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    baseline: { type: 'string', default: ownBaseline },
    seconds: { type: 'string', default: '30' },
  },
});
const measured = {};
const cpuAt = (panes: number) => async () => {
  measured[panes] = await cpu(panes, values.baseline, Number(values.seconds));
};

const PARTS = {
  classify: () => import('./classify'),
  latency,
  status,
  cpu: cpuAt(50),
  memory,
  opening,
  ssh: latencyOverSsh,
  'slow-link': slowLink,
  'slow-link-100': slowLinkAtScale,
  'slow-link-quiet': slowLinkQuiet,
  'cpu-10': cpuAt(10),
  'cpu-500': cpuAt(500),
  'latency-500': latencyAtScale,
};

const unknown = positionals.filter((name) => !(name in PARTS));
if (unknown.length > 0) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
if (measured[50] && measured[500]) growth(measured[50], measured[500]);
