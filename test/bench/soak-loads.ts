// What the soak does beside the panes. Each function gives the work of one round.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { askOwner, callerOf } from '../../main/api/socket/client';
import type { Service } from '../../main/api/service';
import { shellQuote } from '../../main/hosts/shell';
import type { OperationName } from '../../main/model/api';
import { homeOf } from '../../main/store/home';
import { claudeRow, jsonl, said } from '../sources/records';
import { ROOT, type Stage } from '../support/stage';
import { until } from '../support/until';

const REQUESTS_EACH_ROUND = 4;
const TERMINALS = 8;
const turn = () => jsonl(claudeRow.prompt('Hello'), claudeRow.reply('m', said('Hello')));
// Long, so that a text that is never let go of shows in the heap.
const PADDING = ' and so on'.repeat(8000);

export interface Soak {
  stage: Stage;
  service: Service;
  /** Runs `cause`, and waits for the alert about each of these folders' agents. */
  alerted(folders: string[], cause: () => void): Promise<void>;
  count(what: string, times?: number): void;
}

export const ANSWERED = 'requests answered on the socket';

async function call({ stage, service, count }: Soak, name: OperationName, payload?: object) {
  const request = { name, payload, caller: callerOf(stage.env) };
  const answer = await askOwner(homeOf(stage.env).lock, request);
  if (answer.status === 'declined' || answer.status === 'silent') {
    // Nothing was done, and a command would now do the work itself.
    count('requests that a busy owner left to the caller');
    return (await service.call(name, payload as never)) as Record<string, unknown>;
  }
  if (answer.status === 'lost' || !answer.outcome.ok) {
    throw new Error(`${name} failed: ${JSON.stringify(answer)}`);
  }
  count(ANSWERED);
  return answer.outcome.value as Record<string, unknown>;
}

const rowIn = ({ service }: Soak, folder: string) =>
  service.board.agents.find(({ cwd, state }) => cwd === folder && state !== 'closed');

/** Commands that are answered, and callers that leave: at once, in mid-request, or in mid-wait. */
export function socketCallers(soak: Soak) {
  const { env } = soak.stage;
  const wait = { name: 'wait', payload: { states: ['stuck'] }, caller: callerOf(env) };
  async function leaveAfter(text: string) {
    const socket = connect(JSON.parse(fs.readFileSync(homeOf(env).lock, 'utf8')).socket);
    await once(socket, 'data');
    socket.write(text);
    // The owner sends an empty line each second while it waits.
    if (text.endsWith('\n')) await once(socket, 'data');
    socket.destroy();
    soak.count('callers that left the socket');
  }
  return async () => {
    await Promise.all(['', '{"name":', `${JSON.stringify(wait)}\n`].map(leaveAfter));
    for (let count = 0; count < REQUESTS_EACH_ROUND; count++) await call(soak, 'getBoard');
  };
}

/** Agents on terminals of their own, known by their status files. Each round replaces one. */
export function agentsOutsideTmux(soak: Soak) {
  const { stage } = soak;
  const agents: Awaited<ReturnType<typeof start>>[] = [];
  let started = 0;
  stage.onEnd(() => Promise.all(agents.map((one) => one.end())));

  async function start() {
    const [sessionId, cwd] = [`tab-${started}`, stage.folder(`tab-${started++}`)];
    const line = `echo $$ >pid; exec ${shellQuote(stage.program('claude'))} 86400`;
    const terminal = spawn('script', ['-qc', line, '/dev/null'], { cwd, env: stage.env });
    const pid = await until('its pid', () => Number(fs.readFileSync(join(cwd, 'pid'), 'utf8')));
    const project = stage.folder(`.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`);
    fs.writeFileSync(join(project, `${sessionId}.jsonl`), turn());
    const file = join(stage.folder('.claude/sessions'), `${pid}.json`);
    return {
      cwd,
      report(status: string) {
        const fields = { cwd, status, sessionId, startedAt: Date.now() };
        fs.writeFileSync(`${file}.new`, JSON.stringify(fields));
        fs.renameSync(`${file}.new`, file);
      },
      async end() {
        process.kill(pid, 'SIGKILL');
        await once(terminal, 'close');
      },
    };
  }

  async function moveAllTo(state: string, status: string) {
    for (const { report } of agents) report(status);
    await until(`those outside tmux to be ${state}`, () => {
      const states = agents.map(({ cwd }) => rowIn(soak, cwd)?.state);
      if (states.every((one) => one === state)) return true;
      throw new Error(`Of ${started} so far, the last are ${states.join(', ')}`);
    });
  }

  return async () => {
    await agents.shift()?.end();
    while (agents.length < TERMINALS) agents.push(await start());
    await moveAllTo('working', 'busy');
    await soak.alerted(
      agents.map(({ cwd }) => cwd),
      () => agents.forEach(({ report }) => report('waiting')),
    );
    await moveAllTo('working', 'busy');
    await moveAllTo('done', 'idle');
    soak.count('changes of state outside tmux', agents.length * 4);
  };
}

/** Each round, one held message is delivered, one is taken back, and one outlives its agent. */
export function heldMessages(soak: Soak) {
  const { stage, service } = soak;
  const program = join(stage.folder('reacting'), 'claude');
  const source = fs.readFileSync(join(ROOT, 'test/actions/stand-in.cjs'), 'utf8');
  fs.writeFileSync(program, `#!${process.execPath}\n${source}`, { mode: 0o755 });
  let round = 0;

  async function start(name: string, quirks: object) {
    const cwd = stage.folder(`${name}-${round}`);
    // tmux's clock does not skip, so output in the second of the last reading would go unnoticed.
    const argv = [program, join(cwd, 'log'), JSON.stringify({ ...quirks, tickMs: 1000 })];
    const { pane } = await stage.open(argv, { cwd, session: name });
    const { id } = await until(`the ${name} agent`, () => {
      const row = rowIn(soak, cwd);
      if (row && row.state !== 'unknown') return row;
      throw new Error(`In round ${round} it is ${row?.state ?? 'not listed'}`);
    });
    return {
      id,
      cwd,
      row: () => service.board.agents.find((row) => row.id === id),
      end: () => stage.tmux('kill-pane', '-t', pane),
      async send(text: string) {
        const result = await call(soak, 'sendWhenIdle', { id, text, confirmed: true });
        soak.count(`messages ${result.status as string}`);
        return result.id;
      },
    };
  }

  async function delivered() {
    const agent = await start('replying', { replies: true, replyMs: 500 });
    const texts = ['first', `second ${round}${PADDING}`];
    for (const text of texts) await agent.send(text);
    const log = join(agent.cwd, 'log.submitted');
    const expected = texts.map((text) => `${JSON.stringify(text)}\n`).join('');
    await until('each message, once', () => fs.readFileSync(log, 'utf8') === expected);
    await until('none to be held', () => !agent.row().held?.length);
    await agent.end();
  }

  async function undelivered() {
    const agent = await start('busy', { working: true });
    await call(soak, 'takeBack', { id: agent.id, message: await agent.send(`${round}${PADDING}`) });
    await agent.send(`Too late for round ${round}`);
    await agent.end();
    const kept = homeOf(stage.env).unsent;
    await until('its text to be kept', () => fs.readFileSync(kept, 'utf8').endsWith(` ${round}`));
  }

  return async () => {
    round++;
    await Promise.all([delivered(), undelivered()]);
  };
}
