// A stage whose agents keep how they were started, and have a conversation as Claude Code does.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../main/hosts/find-program';
import { FINISHED, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';
import { standIn } from './stand-in';

const AGENT = `#!${process.execPath}
const fs = require('fs');
const { env, pid } = process;
const args = process.argv.slice(2);
const config = env.CLAUDE_CONFIG_DIR ?? env.HOME + '/.claude';
const sessionId = args.includes('--resume') ? args[args.indexOf('--resume') + 1] : env.TALK;
const cwd = process.cwd();
const screen = env.BUSY ? ${JSON.stringify(WORKING.screen.trimEnd())} : ${JSON.stringify(FINISHED.screen.trimEnd())};
if (fs.existsSync(DIR + '/broken')) setTimeout(() => process.exit(1), 300);
else setTimeout(() => process.stdout.write('\\x1b[H\\x1b[2J' + screen.replace(/[⏸⏵].*/, env.FOOTER ? '⏸ ' + env.FOOTER + ' mode on' : '? for shortcuts')), 200);
if (env.TITLE) process.title = env.TITLE;
const session = { sessionId, cwd, startedAt: Date.now(), status: 'idle' };
if (sessionId) fs.writeFileSync(config + '/sessions/' + pid + '.json', JSON.stringify(session));
fs.appendFileSync(DIR + '/starts', JSON.stringify({ args, env, cwd, pid }) + '\\n');
process.on('SIGTERM', () => setTimeout(() => { console.log('\\nGoodbye.'); process.exit(); }, 200));
setInterval(() => {}, 1000);
`;

export function useRelaunchStage(stage = useStage()) {
  const claude = standIn(stage);
  const bin = stage.folder('path');
  const tool = (name: string, text: string) =>
    fs.writeFileSync(join(bin, name), text, { mode: 0o755 });
  tool('claude', AGENT.replaceAll('DIR +', `${JSON.stringify(stage.dir)} +`));
  tool('boxed', '#!/bin/sh\nshift\nBOXED=yes "$@"\necho after >>"$HOME/after"\n');
  const cwd = stage.folder('main');
  const talk = claude.talk(cwd, 'hello');
  const read = (name: string) =>
    fs.existsSync(join(stage.dir, name)) ? fs.readFileSync(join(stage.dir, name), 'utf8') : '';
  const starts = () =>
    read('starts')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  /** Runs a line in a shell, or an argv as a pane's own command, and waits for the agent. */
  async function start(command: string | string[]) {
    const count = starts().length;
    const { pane } = await stage.open(Array.isArray(command) ? command : ['bash', '--norc', '-i']);
    for (const line of Array.isArray(command) ? [] : command.split('\n')) {
      const screen = () => stage.tmux('capture-pane', '-p', '-t', pane);
      await until('a prompt', async () => /[$#]\s*$/.test(await screen()));
      const before = await screen();
      await stage.tmux('send-keys', '-t', pane, line, 'Enter');
      await until('the line', async () => (await screen()) !== before);
    }
    return { pane, ...(await until('the agent', () => starts()[count])) };
  }

  /** Starts an agent, ends it once the watch knows its conversation, and gives its row's id. */
  async function close(watch, line: string) {
    const { pane, pid } = await start(line);
    const rowIn = () => watch.board().agents.find(({ tmux }) => tmux?.pane === pane);
    const { id } = await until('its conversation', () => rowIn()?.conversation && rowIn());
    process.kill(pid);
    await until('it to close', () => rowIn().resumable);
    return { id, pane };
  }

  /** From now on, how a process was started is read from `ps`, not from /proc. */
  function actAsMac() {
    const ps = findProgram('ps', stage.env);
    tool('uname', '#!/bin/sh\necho Darwin');
    tool('ps', `#!/bin/sh\n[ "$1" != -wwE ] || { shift; set -- ww e "$@"; }\nexec ${ps} "$@"`);
    tool('lsof', '#!/bin/sh\necho "n$(readlink /proc/$5/cwd)"');
  }

  return { ...stage, actAsMac, claude, cwd, talk, tool, read, starts, start, close };
}
