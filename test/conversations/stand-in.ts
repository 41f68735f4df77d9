// A script that is taken for Claude Code, and keeps the same files about itself.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { standInShell } from '../../scripts/setup/stand-ins.js';
import { claudeRow, jsonl, REPLIED_AT, said } from '../sources/records';
import type { Stage } from '../support/stage';

const SCRIPT = `#!${standInShell()}
[ "$1" = --resume ] && TALK=$2
printf '{"sessionId":"%s","cwd":"%s","startedAt":%s000,"status":"%s"}' \\
  "$TALK" "$PWD" "$(($(date +%s) + 1))" "\${STATUS:-idle}" >"\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/sessions/$$.json"
[ -z "$SPAWN" ] || TALK=$SPAWN SPAWN= STATUS=busy "$0" -p "job $$" &
while sleep 0.2; do :; done
`;

export function standIn(stage: Stage, config = '.claude') {
  const program = join(stage.folder('path'), 'claude');
  fs.writeFileSync(program, SCRIPT, { mode: 0o755 });
  const sessions = stage.folder(`${config}/sessions`);
  // A login shell sets its own PATH.
  fs.writeFileSync(join(stage.dir, '.profile'), `PATH='${stage.env.PATH}'`);
  const transcriptOf = (cwd: string, id: string) =>
    join(stage.folder(`${config}/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`), `${id}.jsonl`);
  return {
    program,
    /** Writes a transcript, and gives its conversation's id. */
    talk(cwd: string, prompt: string, ...more: object[]) {
      const id = randomUUID();
      const reply = { ...claudeRow.reply('m', said('Right')), timestamp: REPLIED_AT };
      const rows = [claudeRow.prompt(prompt), reply, ...more];
      fs.writeFileSync(transcriptOf(cwd, id), jsonl(...rows));
      return id;
    },
    /** Without a message since its process started, a conversation has no turn that could end. */
    reply(cwd: string, id: string) {
      fs.appendFileSync(transcriptOf(cwd, id), jsonl(claudeRow.reply('n', said('Done'))));
    },
    rewrite(pid: number, change: object | string) {
      const file = join(sessions, `${pid}.json`);
      const old = JSON.parse(fs.readFileSync(file, 'utf8'));
      fs.writeFileSync(
        file,
        typeof change === 'string' ? change : JSON.stringify({ ...old, ...change }),
      );
    },
  };
}
