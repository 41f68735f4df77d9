// One run of "new agent": creates a worktree and a tmux session, starts the agent, sends the task.
import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Kind } from '../../agents';
import { LAUNCH_STEPS, type Launch, type LaunchStep, type LaunchStepId } from '../../model/launch';
import type { Settings } from '../../model/settings';
import { oneLine } from '../../model/text';
import { messageOf } from '../../model/wording';
import type { KindSet } from '../../agents/kind-set';
import { commitOf, currentBranch } from '../../repos/branches';
import { readIssue } from '../../repos/forges';
import { GitTools } from '../../repos/git-tools';
import { mainWorktree, Worktree } from '../../repos/worktree';
import type { TmuxServer } from '../../tmux/server';
import { endPane, hasSession, recentOutput, releasePane, startSession } from '../../tmux/sessions';
import { lastLinesOf, type LiveAgent } from '../live-agent';
import { deliver, keyboardOf, Refusal, Unsubmitted, type Receipt } from '../send/deliver';
import { followUp } from '../send/follow-up';
import { awaitPrompt } from './await-prompt';
import { launchCommand } from './command';
import { copyIgnored, runSetup, setupOf } from './prepare';
import { issueNumber, taskOfIssue, taskOfPrompt, type Task, type TaskOptions } from './task';

export interface LaunchPlan extends TaskOptions {
  task: string;
  kind: Kind;
  folder: string;
  bypass: boolean;
  base?: string | undefined;
  tmux: TmuxServer;
  kinds: KindSet;
  settings: Settings['actions'];
  onDelivered(agent: string, receipt: Receipt): void;
  onStep?: ((step: LaunchStep, launch: Launch) => void) | undefined;
}

const DELIVERY_TRIES = 3;

export class LaunchRun {
  readonly launch: Launch;
  /** Never rejects: the outcome is in `launch`. */
  readonly finished: Promise<void>;
  /** The agent's first message. Null until the task has been read. */
  firstMessage: string | null = null;
  private readonly cancelled = new AbortController();
  private current: LaunchStepId = 'task';
  private worktree: Worktree | null = null;
  private started: { session: string; pane: string } | null = null;

  constructor(private readonly plan: LaunchPlan) {
    const ids = Object.keys(LAUNCH_STEPS) as LaunchStepId[];
    this.launch = {
      id: randomUUID(),
      status: 'running',
      steps: ids.map((id) => ({ id, status: 'pending', detail: null })),
      task: plan.task,
      branch: null,
      worktree: null,
      session: null,
      agent: null,
      message: null,
      lines: [],
    };
    this.finished = this.run().catch((error: unknown) => this.fail(error));
  }

  /**
   * Takes effect between steps, in the set-up or in the wait for the prompt, but not in the delivery.
   */
  cancel(): void {
    this.cancelled.abort();
  }

  private async run(): Promise<void> {
    const { tmux, kind, settings, bypass, here } = this.plan;
    const { launch } = this;
    this.begin('task');
    const { tools, folder, main, task } = await this.readTask();
    launch.branch = here ? await currentBranch(tools, folder) : task.branch;
    this.firstMessage = task.message;
    this.report('done', launch.branch);

    this.begin('check');
    const command = await launchCommand(tmux.host, kind, settings.commands[kind.id], bypass);
    const worktree = here ? null : new Worktree(tools, main, task.slug, task.branch);
    if (await hasSession(tmux, task.slug)) {
      throw new Error(`A tmux session named ${task.slug} already exists.`);
    }
    if (worktree && (await tmux.host.files.stat(worktree.path))) {
      throw new Error(`${worktree.path} already exists.`);
    }
    this.report('done', task.slug);

    if (worktree === null) this.skip('worktree', 'submodules', 'copy', 'setup');
    else {
      await this.makeWorktree(tools, folder, worktree);
      await this.prepareWorktree(tools, main, worktree);
    }

    this.begin('session');
    const session = {
      name: task.slug,
      folder: worktree?.path ?? folder,
      command,
      issue: task.issue,
    };
    const { pane } = (this.started = await startSession(tmux, session));
    launch.session = task.slug;
    this.report('done', task.slug);

    const { agent, receipt } = await this.deliverTask(pane, task.message);
    this.plan.onDelivered(agent.id, receipt);
    // From here on the agent has its task, and nothing may be undone.
    const outcome = await releasePane(tmux, pane)
      .then(() => followUp(agent, receipt))
      .catch((error: unknown) => ({ message: messageOf(error), lines: [] }));
    this.report('done', null);
    Object.assign(launch, { status: 'done', message: outcome.message, lines: outcome.lines });
  }

  private async readTask(): Promise<{ tools: GitTools; folder: string; main: string; task: Task }> {
    const { tmux, settings, task: given, folder: typed, base, here } = this.plan;
    if (here && base !== undefined) throw new Error('A base needs a new worktree.');
    const { host } = tmux;
    const tools = GitTools.for(host, typed, settings.wslTools);
    const folder = posix.resolve(host.home, (await tools.shellPath(typed)).replace(/^~\/?/, ''));
    const main = await mainWorktree(tools, folder);
    const number = issueNumber(given);
    const task =
      number === null
        ? taskOfPrompt(given, tools.windows, this.plan)
        : taskOfIssue(await readIssue(tools, main, number), tools.windows, this.plan);
    return { tools, folder, main, task };
  }

  private async makeWorktree(tools: GitTools, folder: string, worktree: Worktree): Promise<void> {
    const { base } = this.plan;
    this.begin('worktree');
    const start = base === undefined ? null : await commitOf(tools, folder, base);
    if (base !== undefined && start === null) throw new Error(`${oneLine(base)} names no commit.`);
    this.worktree = worktree;
    const isReused = await worktree.make(start);
    this.launch.worktree = worktree.path;
    this.report('done', worktree.path + (isReused ? ', on the branch that was there' : ''));

    this.begin('submodules');
    this.report((await worktree.fetchSubmodules()) ? 'done' : 'skipped', null);
  }

  private async prepareWorktree(tools: GitTools, main: string, worktree: Worktree): Promise<void> {
    const { host } = tools;
    const { copy = [], setup = '' } =
      (await setupOf(host, main, this.plan.settings.repositories)) ?? {};
    if (copy.length === 0) this.skip('copy');
    else {
      this.begin('copy');
      const count = await copyIgnored(tools, main, worktree.path, copy).finally(() =>
        worktree.markPrepared(),
      );
      this.report('done', `${count} ${count === 1 ? 'file' : 'files'}`);
    }
    if (setup === '') return this.skip('setup');
    this.begin('setup');
    const { status, output } = await runSetup(host, worktree.path, setup, this.cancelled.signal);
    await worktree.markPrepared();
    if (status === 0) return this.report('done', null);
    this.launch.lines = lastLinesOf(stripVTControlCharacters(output));
    throw new Error(`The set-up command ended with status ${status}.`);
  }

  /**
   * Delivers the task, with retries: a start-up dialog can replace the prompt and discard the
   * paste.
   */
  private async deliverTask(
    pane: string,
    message: string,
  ): Promise<{ agent: LiveAgent; receipt: Receipt }> {
    for (let tries = 1; ; tries++) {
      this.begin('prompt');
      const agent = await this.awaitAgent(pane);
      this.report('done', null);
      this.begin('deliver');
      try {
        return { agent, receipt: await deliver(agent, keyboardOf(agent), message, tries > 1) };
      } catch (error) {
        const isSafe = error instanceof Refusal || error instanceof Unsubmitted;
        if (!isSafe || tries === DELIVERY_TRIES) throw error;
        this.report('pending', null);
      }
    }
  }

  private async awaitAgent(pane: string): Promise<LiveAgent> {
    const { tmux, kinds } = this.plan;
    const onProgress = (id: string, dialog: string | null): void => {
      this.launch.agent = id;
      this.report(dialog === null ? 'running' : 'needs-you', dialog);
    };
    const agent = await awaitPrompt({
      tmux,
      pane,
      kinds,
      signal: this.cancelled.signal,
      onProgress,
    });
    this.launch.agent = agent.id;
    return agent;
  }

  private begin(id: LaunchStepId): void {
    this.current = id;
    this.cancelled.signal.throwIfAborted();
    this.report('running', null);
  }

  private skip(...ids: LaunchStepId[]): void {
    for (const id of ids) {
      this.current = id;
      this.report('skipped', null);
    }
  }

  private report(status: LaunchStep['status'], detail: string | null): void {
    const step = this.launch.steps.find(({ id }) => id === this.current);
    if (step === undefined || (step.status === status && step.detail === detail)) return;
    Object.assign(step, { status, detail });
    this.plan.onStep?.(step, this.launch);
  }

  private async fail(error: unknown): Promise<void> {
    const { launch, started, plan } = this;
    const isCancelled = this.cancelled.signal.aborted;
    const cause = isCancelled ? 'It was cancelled.' : messageOf(error);
    this.report('failed', cause);
    if (started && !isCancelled) {
      launch.lines = lastLinesOf(await recentOutput(plan.tmux, started.pane).catch(() => ''));
    }
    // Once the agent has appeared nothing is undone, because the user may have worked in its
    // session.
    const outcome =
      started && launch.agent !== null
        ? await this.keep(started.pane)
        : await this.undo().catch(
            (failure: unknown) => `Not all that it made could be removed: ${messageOf(failure)}`,
          );
    Object.assign(launch, { status: 'failed', message: `${cause} ${outcome}` });
  }

  private async keep(pane: string): Promise<string> {
    await releasePane(this.plan.tmux, pane).catch(() => undefined);
    const where = this.launch.worktree ? `: its worktree is ${this.launch.worktree}` : '';
    return `The task was not delivered. Nothing was removed${where}.`;
  }

  private async undo(): Promise<string> {
    const { launch, started, worktree, plan } = this;
    if (worktree === null && started === null) return 'Nothing was made.';
    if (started && launch.session) {
      await endPane(plan.tmux, launch.session, started);
      if (await hasSession(plan.tmux, launch.session)) {
        const kept = worktree ? `that and ${worktree.path} were` : 'it was';
        return `Its session has other panes, so ${kept} kept.`;
      }
      launch.session = null;
    }
    if (worktree && !(await worktree.undo())) return `${worktree.path} has changes, and was kept.`;
    launch.worktree = null;
    return 'What this run made has been removed.';
  }
}
