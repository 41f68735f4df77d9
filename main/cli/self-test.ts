import { homedir, hostname, release } from 'node:os';
import { version } from '../../package.json';
import { SELF_TEST_CAST, startDemo } from '../api/demo';
import { SelfTestChannel, type Plan } from '../api/doctor/self-test/channel';
import { reportOf } from '../api/doctor/self-test/report';
import { NO_DISPLAY, runSteps } from '../api/doctor/self-test/steps';
import { checkTmux } from '../api/doctor/tmux';
import { plainDesktop } from '../api/plain-desktop';
import { createService } from '../api/service';
import { localHost } from '../hosts/local';
import { finding } from '../model/doctor';
import { REPORT_IT, STEP_TITLES, type Progress, type Step } from '../model/self-test';
import type { Settings } from '../model/settings';
import { messageOf } from '../model/wording';
import { currentPlatform } from '../platform';
import { homeOf } from '../store/home';
import { readSettings } from '../store/settings-file';
import { styleFor } from './board-lines';
import { findingLines } from './finding-lines';
import { hasDisplay } from './has-display';
import { launchApp } from './launch-app';
import { untilStopped } from './signals';

type Tell = (progress: Progress) => void;

const INTRODUCTION =
  'Testing on a stand-in agent, in a tmux server of its own. A second icon and a terminal window\nwill come and go. If the system asks for a permission, allow it.\n';
const TITLES = Object.values(STEP_TITLES);

/** Progress goes to stderr, with all its details. The report on stdout has no private text. */
export async function selfTest({ json }: { json?: boolean }): Promise<void> {
  const { env } = process;
  if (!currentPlatform.runsTmux) {
    throw new Error('The self-test needs tmux on this system. Try "panelight doctor --notify".');
  }
  const settings = readSettings(env);
  const isAttended = process.stdin.isTTY === true && !env.CI;
  const terminals = isAttended ? await plainDesktop(env).terminals() : null;
  const plan = { isAttended, ownWindow: (await terminals?.rememberFront()) ?? null };
  const done: Step[] = [];
  let isStopped = false;
  const stopped = untilStopped().then(() => void (isStopped = true));
  const tell: Tell = (progress) => {
    if (isStopped) return;
    if ('ask' in progress) return console.error(`\n${progress.ask}\n`);
    done.push(progress);
    console.error(linesOf(progress, styleFor(process.stderr).colour));
  };
  if (terminals) console.error(INTRODUCTION);
  await run(settings, plan, tell, stopped);
  if (isStopped) {
    console.error('The self-test was stopped.');
    // Steps that are waiting would hold the process until their time is up.
    process.exit(1);
  }

  const names = [homedir(), hostname(), env.USER, env.TMPDIR, env.TERMINAL, settings.tmuxPath];
  const report = reportOf(
    systemOf(env),
    done,
    names.map((name) => name ?? ''),
  );
  const verdict = `The self-test ${report.ok ? 'passed' : 'failed'}.`;
  console.error(`\n${verdict} This report has no private text, and can be pasted into a bug:\n`);
  const lines = [report.system, ...report.steps.map((step) => linesOf(step, false))];
  console.log(json ? JSON.stringify(report) : ['```', ...lines, '```'].join('\n'));
  if (!report.ok) process.exitCode = 1;
}

async function run(own: Settings, plan: Plan, tell: Tell, stopped: Promise<void>): Promise<void> {
  const host = localHost(process.env);
  const tmux = await checkTmux(host, { ...own, hosts: [] }).finally(() => host.shell.close());
  if (tmux.status !== 'ok') return tell({ id: 'tmux', ...tmux });
  const demo = await startDemo(process.env, own, SELF_TEST_CAST).catch(messageOf);
  if (typeof demo === 'string') {
    const fix = 'Check that tmux starts, and that TMPDIR is a short path that you can write to.';
    return tell({ id: 'tmux', ...finding.failed(demo, fix) });
  }
  tell({ id: 'tmux', ...tmux });
  const env = { ...process.env, ...demo.env };
  try {
    await (hasDisplay(env) ? runInApp : runHere)(env, plan, tell, stopped);
  } finally {
    await demo.stop();
  }
}

async function runHere(
  env: NodeJS.ProcessEnv,
  plan: Plan,
  tell: Tell,
  stopped: Promise<void>,
): Promise<void> {
  tell({ id: 'app', ...NO_DISPLAY });
  const running = createService({ env, role: 'app', onBoard: () => undefined });
  try {
    await running.service.start();
    await Promise.race([runSteps({ ...running, surfaces: null }, plan, tell), stopped]);
  } finally {
    await running.service.stop();
  }
}

/** The app is started as `panelight` starts it, and quits after the last step. */
async function runInApp(
  env: NodeJS.ProcessEnv,
  plan: Plan,
  tell: Tell,
  stopped: Promise<void>,
): Promise<void> {
  const channel = new SelfTestChannel(homeOf(env));
  channel.request(plan);
  const pass = (): void => channel.take().forEach(tell);
  const timer = setInterval(pass, 100);
  const runApp = async (): Promise<void> => {
    // A download may come first, which a signal need not wait for.
    const app = await Promise.race([launchApp(env), stopped]);
    void stopped.then(() => app?.stop());
    await app?.ended;
  };
  const failure = await runApp().then(() => 'It quit before the last step.', messageOf);
  clearInterval(timer);
  pass();
  if (!channel.isFinished) tell({ id: 'app', ...finding.failed(failure, REPORT_IT) });
}

function linesOf(step: Step, colour: boolean): string {
  return findingLines(STEP_TITLES[step.id], step, TITLES, colour).join('\n');
}

function systemOf(env: NodeJS.ProcessEnv): string {
  const desktop = [env.XDG_CURRENT_DESKTOP, env.XDG_SESSION_TYPE, env.TERM_PROGRAM];
  // A kernel's own suffix can name its owner.
  const kernel = /^[\d.]*/.exec(release())?.[0];
  const system = `${process.platform} ${kernel} ${process.arch}`;
  return [`Panelight ${version}`, system, `Node ${process.versions.node}`, ...desktop]
    .filter(Boolean)
    .join(', ');
}
