import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { paint } from '../support/paint';
import { isolated, recorded, type Stage } from '../support/stage';

const IDLE = recorded('claude/finished-turn', '120x40');
const WORKING = recorded('claude/thinking', '120x40');
const BLOCKED = recorded('claude/permission-bash', '120x40');
const FRAME_MS = 100;

export type Crowd = Awaited<ReturnType<typeof gather>>;

/** Many stand-in agents, each started from a shell in a window of 120 by 40, all at their prompts. */
export async function gather(stage: Stage, size: number) {
  // The defaults. With no file at all, the welcome window would open and stay.
  if (isolated) writeFileSync(stage.settingsFile, '{}');
  const command = `sh -c '${stage.program('claude')} 86400; true'`;
  await stage.tmux('new-session', '-d', '-s', 'crowd', '-x', '120', '-y', '40', command);
  writeFileSync(
    join(stage.dir, 'crowd'),
    `new-window -d -t crowd: "${command}"\n`.repeat(size - 1),
  );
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
  let timer;
  stage.onEnd(() => clearInterval(timer));
  return {
    panes,
    streamers,
    server: Number(await stage.format('crowd:', '#{pid}')),
    /** A fifth of them work, and redraw ten times a second. */
    stream() {
      let frame = 0;
      timer = setInterval(() => {
        const screen = WORKING.screen.replace(/↓ \d+/, `↓ ${++frame}`);
        for (const one of streamers) if (!asking.has(one)) paint(one.tty, { ...WORKING, screen });
      }, FRAME_MS);
    },
    rest() {
      clearInterval(timer);
      rest();
    },
    ask(one, command: string) {
      asking.add(one);
      paint(one.tty, { ...BLOCKED, screen: BLOCKED.screen.replaceAll('npm run migrate', command) });
    },
    answer: (one) => asking.delete(one),
  };
}
