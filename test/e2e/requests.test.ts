// An id names one request, and `complete` says whether its text is all of it.
import { describe, expect, it } from 'vitest';
import { PERMISSION, useActionStage } from '../actions/support';
import { BLOCKED, recorded, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const [RULE, DASHES] = ['─', '╌'].map((line) => line.repeat(80));
const steps = (count: number) => Array.from({ length: count }, (_, at) => `touch step-${at}`);

/** Claude Code's dialog. One of more than 24 lines scrolls into tmux's history. */
function dialog(...command: string[]) {
  const body = command.map((line) => (command.length > 1 ? ` │ ${line}` : ` ${line}`));
  const options = [' ❯ 1. Yes', '   2. No', '', ' tab to amend · esc to cancel'];
  const lines = [RULE, ' Bash command', DASHES, ...body, DASHES, ' Do you want to proceed?'];
  return { title: BLOCKED.title, screen: [...lines, ...options].join('\n') };
}

const tall = (hidden: string) => dialog('cd src', hidden, ...steps(45));

const PAIRS = [
  ['a line break', dialog('echo rm -rf src'), dialog('echo', 'rm -rf src')],
  ['two spaces', dialog('rm "a b"'), dialog('rm "a  b"')],
  ['what has scrolled away', tall('ls'), tall('rm -rf .')],
] as const;

const questionOf = async (stage) => (await stage.status()).agents[0].question;

describe('with no owner', () => {
  it.each(PAIRS)('requests that differ by %s have two ids', async (_, first, second) => {
    const stage = useStage();
    const agent = await stage.agent({ shows: first });
    const { id } = await questionOf(stage);
    agent.paint(first);
    expect((await questionOf(stage)).id).toBe(id);
    agent.paint(second);
    await expect.poll(async () => (await questionOf(stage)).id).not.toBe(id);
    const { exitCode, stderr } = await stage.cli(['answer', agent.pane, '1', '--question', id]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('no longer showing')]);
  });

  it('a bare question does not lend its id to the next command', async () => {
    const confirmation = (command: string) => ({
      title: '',
      screen: `Try this.\n\n${command}\nRun shell command? (Y)es/(N)o [Yes]:`,
    });
    const stage = useStage();
    const agent = await stage.agent({ program: 'aider', shows: confirmation('ls') });
    const { id, complete } = await questionOf(stage);
    expect(complete).toBe(false);
    agent.paint(confirmation('rm -rf src'));
    await expect.poll(async () => (await questionOf(stage)).text).toContain('rm -rf src');
    const { exitCode, stderr } = await stage.cli(['answer', agent.pane, '1', '--question', id]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('no longer showing')]);
  });

  it('a request that was answered does not lend its id to its repeat', async () => {
    const stage = useActionStage();

    const agent = await stage.agent({ dialogs: [PERMISSION, PERMISSION, PERMISSION] });
    const answer = (id: string) => stage.cli(['answer', agent.pane, '1', '--question', id]);
    const ids = [];
    for (const count of [1, 2]) {
      const { id } = await until('the dialog', () => questionOf(stage));
      for (const old of ids) expect((await answer(old)).exitCode).toBe(1);
      await answer(id);
      ids.push(id);
      expect(agent.chosen()).toHaveLength(count);
    }
    expect(new Set([...ids, (await questionOf(stage)).id]).size).toBe(3);
  });

  it('a request keeps its id at a height that cuts it, and at one that does not', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: tall('ls') });
    const { id, complete } = await questionOf(stage);
    await stage.tmux('resize-window', '-t', agent.pane, '-y', '70');
    agent.paint(tall('ls'));
    await expect.poll(() => questionOf(stage)).toMatchObject({ id, complete: true });
    expect(complete).toBe(false);
  });
});

describe('with an owner', () => {
  async function alerting(shows) {
    const stage = useStage();
    stage.configure({ alerts: { command: stage.alertCommand } });
    const agent = await stage.agent({ shows });
    const watch = await stage.watch('--notify');
    const alerted = async (count: number, previous?: string) => {
      await until(`alert ${count}`, () => stage.alerts().length >= count);
      // The board comes through a pipe, and so can be behind the alert.
      return until('a new question', () => {
        const id = watch.agentIn(agent).question?.id;
        return id !== previous && id;
      });
    };
    return { stage, agent, watch, alerted };
  }

  it.each(PAIRS)('requests that differ by %s each raise an alert', async (_, first, second) => {
    const { agent, alerted } = await alerting(first);
    const id = await alerted(1);
    agent.paint(second);
    expect(await alerted(2, id)).not.toBe(id);
  });

  it('the same command asked twice has two ids, on which status agrees', async () => {
    const { stage, agent, watch, alerted } = await alerting(BLOCKED);
    const first = await alerted(1);
    agent.paint(WORKING);
    await watch.reaches(agent, 'working');
    agent.paint(BLOCKED);
    const { id } = await until('the dialog', () => questionOf(stage));
    expect(id).not.toBe(first);
    expect(await alerted(2, first)).toBe(id);
    expect((await stage.cli(['answer', agent.pane, '1', '--question', first])).stderr).toContain(
      'no longer showing',
    );
  });

  it('a repeat that follows an answer with no gap is a new request', async () => {
    const stage = useActionStage();
    stage.configure({ alerts: { command: stage.alertCommand } });
    const agent = await stage.agent({ dialogs: [PERMISSION, PERMISSION] });
    const watch = await stage.watch('--notify');
    await until('an alert', () => stage.alerts()[0]);
    const { id } = watch.agentIn(agent).question;
    for (let tries = 0; tries < 2; tries++) {
      await stage.cli(['answer', agent.pane, '1', '--question', id]);
    }
    expect(agent.chosen()).toEqual(['Yes']);
    await until('another alert', () => stage.alerts()[1]);
    expect(watch.agentIn(agent).question.id).toBe((await questionOf(stage)).id);
  });
});

it.each([
  ['claude', 'rig-request-two-lines', null],
  ['claude', 'rig-request-tall', 'part'],
  ['claude', 'rig-request-wide', 'spacing'],
  ['codex', 'rig-request-short', null],
  ['codex', 'rig-request-tall', 'part'],
  ['gemini', 'rig-request-tall', 'part'],
  ['opencode', 'rig-request-short', null],
  ['opencode', 'rig-request-ten-lines', 'part'],
  ['opencode', 'rig-request-wide', 'spacing'],
  ['grok', 'rig-permission-shell', 'unchecked'],
])('%s at %s lacks %s', async (program, name, missing) => {
  const stage = useStage();
  await stage.agent({ program, shows: recorded(`${program}/${name}`) });
  expect(await questionOf(stage)).toMatchObject({ complete: missing === null, missing });
});

it("Gemini CLI's dialog about trust is no new request once it has been answered", async () => {
  const stage = useStage();
  const trust = recorded('gemini/startup-trust', '120x40');
  const agent = await stage.agent({ program: 'gemini' });
  await stage.tmux('resize-window', '-t', agent.pane, '-x', '120', '-y', '40');
  agent.paint(trust);
  await until('the dialog', () => questionOf(stage));
  const notice = ' Gemini CLI is restarting to apply the trust changes...';
  agent.paint({ ...trust, screen: `${trust.screen.trimEnd()}\n\n\n${notice}` });
  await expect.poll(() => questionOf(stage)).toBeNull();
  // The notice stays above the prompt that follows.
  const fresh = recorded('gemini/fresh-prompt', '120x40');
  agent.paint({ ...fresh, screen: ` ╰──╯\n${notice}\n${fresh.screen.trim()}` });
  await expect.poll(async () => (await stage.status()).worst).toBe('new');
});
