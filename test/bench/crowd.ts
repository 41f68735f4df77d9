import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { paint } from '../support/paint';
import { isolated, recorded, type Stage } from '../support/stage';
import { family } from './usage';

const IDLE = recorded('claude/finished-turn', '120x40');
const WORKING = recorded('claude/thinking', '120x40');
const BLOCKED = recorded('claude/permission-bash', '120x40');
const FRAME_MS = 100;
const BLINK_MS = 600;

/** Whether the agents are in the windows of one session, or each in a session of its own. */
export type Shape = 'windows' | 'sessions';

export type Crowd = Awaited<ReturnType<typeof gather>>;

/** Many stand-in agents, each started from a shell in a window of 120 by 40, all at their prompts. */
export async function gather(stage: Stage, size: number, shape: Shape = 'windows') {
  // The defaults. With no file at all, the welcome window would open and stay.
  if (isolated) writeFileSync(stage.settingsFile, '{}');
  const command = `sh -c '${stage.program('claude')} 86400; true'`;
  await stage.tmux('new-session', '-d', '-s', 'crowd', '-x', '120', '-y', '40', command);
  const open = shape === 'windows' ? 'new-window -d -t crowd:' : 'new-session -d -x 120 -y 40';
  writeFileSync(join(stage.dir, 'crowd'), `${open} "${command}"\n`.repeat(size - 1));
  await stage.tmux('source-file', join(stage.dir, 'crowd'));
  const rows = (await stage.tmux('list-panes', '-aF', '#{pane_id} #{pane_tty} #{pane_pid}')).split(
    '\n',
  );
  const panes = rows
    .map((row) => row.split(' '))
    .map(([pane, tty, pid]) => ({ pane, tty, pid: Number(pid) }));
  const rest = () => panes.forEach(({ tty }) => paint(tty, IDLE));
  rest();

  const streamers = panes.slice(0, Math.ceil(size / 5));
  const asking = new Set<object>();
  const statusFiles = new Map<object, (status: string) => void>();
  let timer;
  stage.onEnd(() => clearInterval(timer));
  function ask(one, command: string) {
    asking.add(one);
    paint(one.tty, { ...BLOCKED, screen: BLOCKED.screen.replaceAll('npm run migrate', command) });
    statusFiles.get(one)?.('waiting');
  }
  return {
    panes,
    streamers,
    server: Number(await stage.format('crowd:', '#{pid}')),
    /** A fifth of them work, and redraw ten times a second. */
    stream() {
      let frame = 0;
      clearInterval(timer);
      asking.clear();
      timer = setInterval(() => {
        const screen = WORKING.screen.replace(/↓ \d+/, `↓ ${++frame}`);
        for (const one of streamers) if (!asking.has(one)) paint(one.tty, { ...WORKING, screen });
      }, FRAME_MS);
    },
    rest() {
      clearInterval(timer);
      rest();
    },
    /** One of them waits at a dialog, and goes on writing, as an agent that blinks a mark does. */
    wait() {
      clearInterval(timer);
      timer = setInterval(() => ask(panes[0], 'npm run migrate'), BLINK_MS);
    },
    /** From now on each of those that work keeps a status file. */
    keepStatus() {
      for (const one of streamers) {
        statusFiles.set(one, statusWriter(stage, family(one.pid).at(-1)));
        statusFiles.get(one)('busy');
      }
    },
    ask,
    answer(one) {
      asking.delete(one);
      statusFiles.get(one)?.('busy');
    },
  };
}

/** Writes the file that Claude Code keeps for each of its processes. */
function statusWriter(stage: Stage, pid: number) {
  const file = join(stage.folder('.claude/sessions'), `${pid}.json`);
  const procStart = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[19];
  const fixed = { pid, procStart, sessionId: `bench-${pid}`, cwd: stage.dir, kind: 'interactive' };
  const startedAt = Date.now();
  return (status: string) => {
    const times = { startedAt, updatedAt: Date.now(), statusUpdatedAt: Date.now() };
    const waitingFor = status === 'waiting' ? 'permission prompt' : undefined;
    writeFileSync(file, JSON.stringify({ ...fixed, ...times, status, waitingFor }));
  };
}
