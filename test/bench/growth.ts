// Ten times the hosts, or the transcript, may cost at most ten times as much.
import { setTimeout as delay } from 'node:timers/promises';
import { earlierTurns, recordingAgents } from '../support/recording-agents';
import { serveOverSsh } from '../support/sshd';
import { createStage, type Stage } from '../support/stage';
import { until } from '../support/until';
import { atMost, report } from './report';
import { cpuMs, family, memoryMb } from './usage';

const AGENTS_ON_A_HOST = 10;
const TRANSCRIPT_MB = 5;
const SETTLE_MS = 5000;
const SECONDS = 15;
const FRAME_MS = 100;

type Agents = Awaited<ReturnType<typeof recordingAgents>>;
type Costs = Record<string, number>;

/** What `watch` and its children cost while a fifth of the agents work. */
async function costOfWatching(stage: Stage, agents: Agents): Promise<Costs> {
  const working = agents.filter((_, at) => at % 5 === 0);
  const watch = await stage.watch();
  const read = () => watch.board().agents.filter(({ context }) => context).length;
  for (let count = 1; count <= agents.length; count++)
    await until('the records', () => read() >= count);
  const start = cpuMs(family(watch.child.pid));

  for (const agent of working) agent.work();
  const frames = setInterval(() => working.forEach((agent) => agent.step()), FRAME_MS);
  stage.onEnd(() => clearInterval(frames));
  await delay(SETTLE_MS);
  const before = cpuMs(family(watch.child.pid));
  await delay(SECONDS * 1000);
  const processes = family(watch.child.pid);
  return {
    'CPU to start, ms': start,
    'CPU at work, ms/s': (cpuMs(processes) - before) / SECONDS,
    'memory, MB': memoryMb(processes),
  };
}

async function withHosts(near: Stage, count: number): Promise<Costs> {
  const hosts = Array.from({ length: count }, (_, at) => `box${at}`);
  const agents: Agents = [];
  for (const host of hosts) {
    const far = createStage();
    near.onEnd(() => far.end());
    await serveOverSsh(host, far, near);
    agents.push(...(await recordingAgents(far, AGENTS_ON_A_HOST)));
  }
  near.configure({ hosts });
  return costOfWatching(near, agents);
}

/** All of it is one turn, so that none of it can be passed over as old. */
async function withTranscript(stage: Stage, factor: number): Promise<Costs> {
  const agents = await recordingAgents(stage, 1, earlierTurns(factor * TRANSCRIPT_MB * 1024));
  // This process's figure takes in the children that have ended.
  const before = cpuMs([process.pid]);
  const { stdout } = await stage.cli(['show', agents[0].pane, '--json'], { reject: true });
  const show = cpuMs([process.pid]) - before;
  if (!stdout.includes('claude-test')) throw new Error(`The transcript was not read: ${stdout}`);
  return { 'CPU to show it, ms': show, ...(await costOfWatching(stage, agents)) };
}

const growth =
  (what: string, costsAt: (stage: Stage, factor: number) => Promise<Costs>) => async () => {
    const costs: Costs[] = [];
    for (const factor of [1, 10]) {
      const stage = createStage();
      costs.push(await costsAt(stage, factor).finally(() => stage.end()));
    }
    for (const [name, small] of Object.entries(costs[0])) {
      const large = costs[1][name];
      const figure = `${small.toFixed(0)} to ${large.toFixed(0)}, ${(large / small).toFixed(1)} times`;
      report(`ten times the ${what}: ${name}`, figure, atMost(large, small * 10, '10'));
    }
  };

export const growthWithHosts = growth('hosts', withHosts);
export const growthWithTranscript = growth('transcript', withTranscript);
