import { rm } from 'node:fs/promises';
import { installFolder } from './install';
import type { Kind } from './kind';
import { MAIN_KINDS } from './kinds';
import { LiveBoard } from './live-board';
import { MockModel } from './mock/model';
import { Pane, type Size } from './pane';
import { record, type Step } from './recording';
import { scenesOf } from './scenes';
import { makeScratch, writeFiles } from './scratch';
import { checkScreen } from './screen-check';
import { setupScenes } from './setups/scenes';
import type { UserSetup } from './setups/setup';
import { Stage } from './stage';

export interface Plan {
  kinds: { id: string; version: string; setup?: string; size?: Size }[];
  short: boolean;
  /** Checks each step by the screen alone, with no board. */
  screenOnly?: boolean;
  size: Size;
  /** The Node.js that runs the agents. */
  node: string;
  recordTo: string | null;
}

export type Report = (step: string, fault: string | null) => void;

function framed(screen: string): string {
  return screen.trimEnd().replace(/^/gm, '     | ');
}

/** Takes one agent through its scenes, and checks the board at each step, and a set-up's screen too. */
export async function play(
  kind: Kind,
  plan: Plan,
  report: Report,
  setup?: UserSetup,
): Promise<void> {
  const installed = installFolder(kind);
  const scratch = await makeScratch(installed, plan.node);
  const model = new MockModel(kind.asides);
  const pane = new Pane(scratch);
  const subject = {
    agent: kind.id,
    version: kind.version,
    setup: setup?.name,
    installed,
    node: plan.node,
    scratch,
    pane,
  };
  const { env = {}, files = {} } = await kind.setup(await model.listen());
  await writeFiles(scratch.home, files);
  await pane.open(plan.size, env);
  const board = plan.screenOnly ? null : new LiveBoard(kind.id, scratch);

  let last = 'the launch';
  const onStep = async (step: Step) => {
    const faults = await Promise.all([
      board?.check(step.state),
      setup && checkScreen(kind.id, pane, step.state),
    ]);
    const fault = faults.filter(Boolean).join('; ') || null;
    if (step.name === '' && fault !== null) throw new Error(fault);
    if (step.name === '') return;
    await pane.processes();
    if (plan.recordTo) await record(plan.recordTo, subject, step);
    last = step.name;
    report(`${step.name}: ${step.state}`, fault && `${fault}\n${framed(await pane.screen())}`);
  };

  try {
    const stage = new Stage(kind, scratch, pane, model, onStep);
    const isMain = MAIN_KINDS.some(({ id }) => id === kind.id);
    const scenes = setup
      ? setupScenes(kind, plan.short ? [] : setup.extras)
      : scenesOf(kind, plan.short, isMain);
    for (const scene of scenes) await scene(stage);
  } catch (error) {
    const fault = `${(error as Error).message}; the later steps did not run`;
    report(`the script, after ${last}`, `${fault}\n${framed(await pane.screen())}`);
  } finally {
    await board?.dispose();
    await pane.dispose();
    model.dispose();
    await rm(scratch.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
