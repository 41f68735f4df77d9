// A stand-in for Claude Code that opens an earlier conversation, as its `/resume` does.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { claudeRow, jsonl, said } from '../sources/records';
import { FINISHED, recorded, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const LOADING_MS = 2500;

/** Gives the function that makes it show a conversation, which ended with `reply` at `time`. */
function recordsOf(stage: Stage, pid: number, cwd: string) {
  const project = stage.folder(`.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}`);
  const path = join(stage.folder('.claude/sessions'), `${pid}.json`);
  const show = (sessionId: string) => {
    const file = { pid, cwd, sessionId, status: 'idle', startedAt: Date.now() };
    fs.writeFileSync(`${path}.new`, JSON.stringify(file));
    fs.renameSync(`${path}.new`, path);
  };
  show('fresh');
  return (id: string, time: number, reply: string) => {
    const timestamp = new Date(time).toISOString();
    const isApiErrorMessage = reply.startsWith('API Error');
    const last = { ...claudeRow.reply('m', said(reply)), timestamp, isApiErrorMessage };
    fs.writeFileSync(join(project, `${id}.jsonl`), jsonl(claudeRow.prompt('go', timestamp), last));
    show(id);
  };
}

it('takes no earlier end of a turn for news in a tab', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true });
  const cwd = stage.folder('tab');
  const argv = ['-qc', `exec ${stage.program('claude')} 999`, '/dev/null'];
  const tab = spawn('script', argv, { cwd, env: stage.env, stdio: ['pipe', 'ignore', 'ignore'] });
  stage.onEnd(() => tab.kill('SIGKILL'));
  const watch = await stage.watch();
  const rowIn = (board) => board.agents.find((row) => row.cwd === cwd);
  const { pid } = await until('its row', () => rowIn(watch.board()));
  const resume = recordsOf(stage, pid, cwd);
  const stateOn = async (id: string) => {
    await until(id, () => rowIn(watch.board()).conversation === id);
    return rowIn(watch.board()).state;
  };
  await until('a new agent', () => rowIn(watch.board()).state === 'new');
  resume('failed', 1000, 'API Error: 400');
  expect(await stateOn('failed')).toBe('idle');
  resume('finished', 2000, 'Done.');
  expect(await stateOn('finished')).toBe('idle');
  resume('now', Date.now(), 'API Error: 500');
  await expect.poll(() => stateOn('now')).toBe('error');
});

it('takes no conversation that a pane draws again for a turn', async () => {
  const stage = useStage();
  const pane = await stage.agent({ shows: recorded('claude/fresh-prompt') });
  const resume = recordsOf(stage, pane.pid, stage.folder('main'));
  const watch = await stage.watch();
  await watch.reaches(pane, 'new');
  const seenAt = Date.now();
  await until('it to count as loaded', () => Date.now() - seenAt > LOADING_MS);
  resume('finished', 1000, 'Done.');
  await until('its records', () => watch.agentIn(pane).conversation === 'finished');
  pane.paint(FINISHED);
  await until('its reply', () => watch.agentIn(pane).summary);
  await watch.reaches(pane, 'idle');
  expect(watch.boards.flatMap(({ queue }) => queue)).toEqual([]);
});
