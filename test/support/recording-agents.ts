// Stand-ins for Claude Code that keep its records too: each has a checkout, a status file and a transcript.
import { randomUUID } from 'node:crypto';
import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeRow, jsonl, said } from '../sources/records';
import { paint } from './paint';
import { recorded, type Stage } from './stage';
import { until } from './until';

const IDLE = recorded('claude/finished-turn', '120x40');
const WORKING = recorded('claude/thinking', '120x40');
const BLOCKED = recorded('claude/permission-bash', '120x40');

export type RecordingAgent = ReturnType<typeof keepRecords>;

/** Rows of about a kilobyte, which compress about as well as source code does. */
export function earlierTurns(kilobytes: number) {
  const words = () => Array.from({ length: 8 }, () => `${randomUUID()} ${'text '.repeat(12)}`);
  const reply = () => claudeRow.reply(randomUUID(), said(words().join('\n')));
  return jsonl(claudeRow.prompt('Fix the cart'), ...Array.from({ length: kilobytes }, reply));
}

function keepRecords(stage: Stage, row: string, history: string) {
  const [pane, tty, pid, cwd] = row.split(' ');
  const [sessionId, startedAt] = [randomUUID(), Date.now()];
  const project = stage.folder(`.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`);
  const transcript = join(project, `${sessionId}.jsonl`);
  const statusFile = join(stage.folder('.claude/sessions'), `${pid}.json`);
  const note = (...rows: object[]) => appendFileSync(transcript, jsonl(...rows));
  function setStatus(status: string, waitingFor?: string) {
    const fields = { sessionId, cwd, startedAt, status, waitingFor, statusUpdatedAt: Date.now() };
    writeFileSync(`${statusFile}.new`, JSON.stringify(fields));
    renameSync(`${statusFile}.new`, statusFile);
  }
  writeFileSync(transcript, history);
  setStatus('idle');
  paint(tty, IDLE);
  let frame = 0;
  let isWorking = false;
  return {
    pane,
    work() {
      note(claudeRow.prompt('Go on', new Date().toISOString()));
      setStatus('busy');
      isWorking = true;
      paint(tty, WORKING);
    },
    /** While it works, draws the next frame. Every tenth adds to its transcript. */
    step() {
      if (!isWorking) return;
      paint(tty, { ...WORKING, screen: WORKING.screen.replace(/↓ \d+/, `↓ ${++frame}`) });
      if (frame % 10 === 0) note(claudeRow.reply(randomUUID(), said(`Step ${frame}`)));
    },
    ask(command: string) {
      isWorking = false;
      const input = { command, description: 'Run the database migration' };
      const call = { type: 'tool_use', id: randomUUID(), name: 'Bash', input };
      note({ ...claudeRow.reply(randomUUID(), call), cwd });
      setStatus('waiting', 'permission prompt');
      paint(tty, { ...BLOCKED, screen: BLOCKED.screen.replaceAll('npm run migrate', command) });
    },
  };
}

/** Starts them in windows of 120 by 40, all at their prompts. `history` begins each transcript. */
export async function recordingAgents(stage: Stage, size: number, history = earlierTurns(1)) {
  const commands = Array.from({ length: size }, (_, at) => {
    writeFileSync(join(stage.folder(`work-${at}/.git`), 'HEAD'), 'ref: refs/heads/fix\n');
    writeFileSync(join(stage.folder(`work-${at}/.git/refs/heads`), 'fix'), `${'1'.repeat(40)}\n`);
    const where = at === 0 ? ['new-session', '-x', '120', '-y', '40'] : ['new-window'];
    return [...where, '-d', '-c', stage.folder(`work-${at}`), stage.program('claude'), '86400'];
  });
  for (const command of commands) await stage.tmux(...command);
  await until('the stand-ins to start', async () => {
    const programs = await stage.tmux('list-panes', '-aF', '#{pane_current_command}');
    return programs.split('\n').every((name) => name === 'claude');
  });
  const format = '#{pane_id} #{pane_tty} #{pane_pid} #{pane_current_path}';
  const rows = (await stage.tmux('list-panes', '-aF', format)).split('\n');
  return rows.map((row) => keepRecords(stage, row, history));
}
