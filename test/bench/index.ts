// npm run bench -- [--baseline COMMAND] [--seconds N] [part…]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { shellQuote } from '../../main/hosts/shell';
import { cpu, flood, growth, portableCpu, type Setup } from './cpu';
import { floor } from './floor';
import { memory, status } from './footprint';
import { opening } from './opening';
import { latency, latencyAtScale, latencyOverSsh, portableLatency } from './latency';
import { growthWithHosts, growthWithTranscript } from './growth';
import { slowLink, slowLinkAtScale, slowLinkQuiet } from './slow-link';

const ownBaseline = `sh ${shellQuote(fileURLToPath(new URL('baseline.sh', import.meta.url)))}`;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    baseline: { type: 'string', default: ownBaseline },
    seconds: { type: 'string', default: '20' },
  },
});
const options = { baseline: values.baseline, seconds: Number(values.seconds) };
const measured = {};
const cpuOf = (program: Setup['program'], panes: number, shape: Setup['shape']) => async () => {
  measured[`${program} ${panes} ${shape}`] = await cpu({ program, panes, shape }, options);
};

const PARTS = {
  classify: () => import('./classify'),
  latency: () => latency('screen'),
  'latency-native': () => latency('native status'),
  status,
  floor,
  cpu: cpuOf('app', 50, 'windows'),
  'cpu-sessions': cpuOf('app', 50, 'sessions'),
  'cpu-watch': cpuOf('watch', 50, 'sessions'),
  flood: () => flood('app', options),
  'flood-watch': () => flood('watch', options),
  portable: () => portableCpu('app', options).then(portableLatency),
  'portable-watch': () => portableCpu('watch', options),
  memory,
  opening,
  ssh: latencyOverSsh,
  'slow-link': slowLink,
  'slow-link-100': slowLinkAtScale,
  'slow-link-quiet': slowLinkQuiet,
  'cpu-500': cpuOf('app', 500, 'windows'),
  'growth-hosts': growthWithHosts,
  'growth-transcript': growthWithTranscript,
  'latency-500': latencyAtScale,
};

const unknown = positionals.filter((name) => !(name in PARTS));
if (unknown.length > 0) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
const [small, large] = [measured['app 50 windows'], measured['app 500 windows']];
if (small && large) growth(small, large);
