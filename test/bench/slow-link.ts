// An SSH host at the far end of a link with delay.
import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { earlierTurns, recordingAgents, type RecordingAgent } from '../support/recording-agents';
import { serveOverSsh } from '../support/sshd';
import { createStage } from '../support/stage';
import { until } from '../support/until';
import { atMost, report } from './report';
import { cpuMs, family, percentile } from './usage';

const ROUND_TRIP_MS = 150;
const TRANSCRIPT_KB = 100;
const START_LIMIT_MS = 180_000;
const REQUESTS = 20;
const FRAME_MS = 100;
// Some of the work at rest is done only once a minute.
const QUIET_SECONDS = 60;
// `ps` costs by the process, and here only the benchmark's own can be seen.
const OTHER_PROCESSES = 200;

type Scene = Awaited<ReturnType<typeof watchHost>>;

async function watchHost(near: ReturnType<typeof createStage>, size: number) {
  const far = createStage();
  near.onEnd(() => far.end());
  const link = await serveOverSsh('box', far, near, ROUND_TRIP_MS);
  const agents = await recordingAgents(far, size, earlierTurns(TRANSCRIPT_KB));
  const crowd = `for n in $(seq ${OTHER_PROCESSES}); do sleep 86400 & done; wait`;
  const others = spawn('sh', ['-c', crowd], { detached: true, stdio: 'ignore' });
  near.onEnd(() => process.kill(-others.pid));
  near.configure({ hosts: ['box'], findHeadless: true });

  const startedAt = performance.now();
  const watch = await near.watch();
  const secondsUntil = async (what: string, has: (agent) => unknown) => {
    while (!agents.every((agent) => has(watch.agentIn(agent) ?? {}))) {
      if (performance.now() - startedAt > START_LIMIT_MS) throw new Error(`Gave up on ${what}`);
      await delay(FRAME_MS);
    }
    return `${((performance.now() - startedAt) / 1000).toFixed(1)} s`;
  };
  const listed = await secondsUntil('the rows', ({ state }) => state);
  const read = await secondsUntil('the records', ({ context }) => context);
  report(`slow link, ${size} agents: all listed, all records read`, `${listed}, ${read}`);
  return { near, link, agents, watch, server: Number(await far.format('%0', '#{pid}')) };
}

/** What the host spends, in sshd with all that it starts and in tmux, and what crosses the link. */
async function costOver(seconds: number, { link, server }: Scene) {
  const totals = () => [cpuMs([...family(link.sshdPid), server]), ...Object.values(link.bytes)];
  const before = totals();
  await delay(seconds * 1000);
  const [cpu, sent, received] = totals().map((total, at) => (total - before[at]) / seconds);
  return { cpu, bytes: `${sent.toFixed(0)} to it, ${received.toFixed(0)} from it` };
}

/** Milliseconds from a request until the board has it. */
async function timeRequest({ watch }: Scene, agent: RecordingAgent, command: string) {
  let shownAt = 0;
  const listen = (text) => String(text).includes(command) && (shownAt ||= performance.now());
  watch.child.stdout.on('data', listen);
  const askedAt = performance.now();
  agent.ask(command);
  await until('the request', () => shownAt);
  watch.child.stdout.off('data', listen);
  return shownAt - askedAt;
}

async function requests(scene: Scene) {
  const { agents, watch, near } = scene;
  const title = `slow link, ${agents.length} agents`;
  const working = agents.slice(0, agents.length / 5);
  const frames = setInterval(() => agents.forEach((agent) => agent.step()), FRAME_MS);
  near.onEnd(() => clearInterval(frames));
  for (const agent of working) agent.work();
  for (const agent of working) await watch.reaches(agent, 'working');
  const { cpu, bytes } = await costOver(10, scene);
  report(`${title}, a fifth at work: CPU of the host`, `${cpu.toFixed(1)} ms/s`);
  report(`${title}, a fifth at work: bytes a second`, bytes);

  const times = [];
  for (let count = 0; count < REQUESTS; count++) {
    const agent = working[count % working.length];
    await watch.reaches(agent, 'working');
    // Spread over the beat, so that no phase of it is favoured.
    await delay((count * 397) % 1000);
    times.push(await timeRequest(scene, agent, `request-${count}-of-many`));
    agent.work();
  }
  const shown = percentile(times, 0.95);
  report(`${title}: request to board, p95`, `${shown.toFixed(0)} ms`, atMost(shown, 1000, '1 s'));
  const faults = watch.boards.flatMap(({ problems }) => problems);
  const count = faults.filter(({ message }) => !message.startsWith('Connecting')).length;
  report(`${title}: problems shown`, String(count), atMost(count, 0, '0'));
}

async function quiet(scene: Scene) {
  const title = `slow link, ${scene.agents.length} agents, quiet`;
  const { cpu, bytes } = await costOver(QUIET_SECONDS, scene);
  report(`${title}: CPU of the host`, `${cpu.toFixed(1)} ms/s`, atMost(cpu, 20, '20 ms/s'));
  report(`${title}: bytes a second`, bytes);
}

const measuring = (size: number, measure: (scene: Scene) => Promise<void>) => async () => {
  const near = createStage();
  try {
    await measure(await watchHost(near, size));
  } finally {
    await near.end();
  }
};

export const slowLink = measuring(20, requests);
export const slowLinkAtScale = measuring(100, requests);
export const slowLinkQuiet = measuring(20, quiet);
