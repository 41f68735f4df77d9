import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { findProgram } from '../../main/hosts/find-program';
import { shellQuote } from '../../main/hosts/shell';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

export const PERMISSION = {
  command: 'npm run migrate',
  options: ['Yes', 'Yes, and switch to auto mode', 'No'],
};

/** A shell command that has a stand-in open its `dialogOnSignal`, and waits until tmux shows it. */
export const openDialog = ({ pid, pane }, text = PERMISSION.command) =>
  `kill -USR2 ${pid}; until tmux capture-pane -pt ${pane} | grep -qF '${text}'; do sleep 0.02; done`;

const STAND_IN = fs.readFileSync(join(import.meta.dirname, 'stand-in.cjs'), 'utf8');
const GIT_CONFIG =
  '[user]\nname = Dev\nemail = dev@example.com\n[protocol "file"]\nallow = always\n';

/** A stage whose agents react to keys and keep them, and whose PATH starts with its own folder. */
export function useActionStage() {
  const stage = useStage();
  const bin = stage.folder('bin');
  stage.env.PATH = `${bin}:${stage.env.PATH}`;
  fs.writeFileSync(join(stage.dir, '.gitconfig'), GIT_CONFIG);
  const tool = (name: string, text: string) =>
    fs.writeFileSync(join(bin, name), text, { mode: 0o755 });
  tool('claude', `#!${process.execPath}\n${STAND_IN}`);
  let count = 0;

  /** The command of a stand-in, and what it has kept. */
  function standIn(quirks = {}) {
    const log = join(stage.dir, `log-${count++}`);
    const kept = (name: string) => () =>
      (fs.existsSync(`${log}.${name}`) ? fs.readFileSync(`${log}.${name}`, 'utf8') : '')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    const argv = [join(bin, 'claude'), log, JSON.stringify(quirks)];
    return {
      argv,
      command: argv.map(shellQuote).join(' '),
      stdin: () => kept('stdin')().join(''),
      submitted: kept('submitted'),
      chosen: kept('chosen'),
      opened: kept('opened'),
    };
  }

  const screen = (pane: string) => stage.tmux('capture-pane', '-p', '-t', pane);
  const shows = (pane: string, text: string) =>
    until(`"${text}" in ${pane}`, async () => (await screen(pane)).includes(text));

  async function agent(quirks = {}, plan = {}) {
    const program = standIn(quirks);
    const { pane, pid } = await stage.open(program.argv, plan);
    await shows(pane, 'Ready.');
    return { ...program, pane, pid };
  }

  const sh = async (cwd: string, line: string) =>
    (await execa('sh', ['-c', line], { cwd, env: stage.env, extendEnv: false })).stdout;

  async function repository(name: string, branch = 'main') {
    const folder = stage.folder(name);
    fs.writeFileSync(join(folder, 'README.md'), `${name}\n`);
    await sh(folder, `git init -q -b ${branch} && git add -A && git commit -qm Start`);
    return folder;
  }

  /** Runs a shell command, once, just before tmux is given a script that matches the pattern. */
  function before(pattern: string, command: string) {
    const done = join(stage.dir, `done-${count++}`);
    tool(
      'tmux',
      `#!/bin/sh
tmux() { ${shellQuote(findProgram('tmux', process.env))} "$@"; }
case "$*" in *source-file*) ;; *) tmux "$@"; exit ;; esac
script=$(cat)
if printf %s "$script" | grep -qE ${shellQuote(pattern)} && mkdir ${done} 2>/dev/null; then ${command}; fi
printf '%s\\n' "$script" | tmux "$@"`,
    );
  }

  const rowOf = async (pane: string) =>
    (await stage.status()).agents.find((one) => one.tmux?.pane === pane && one.state !== 'closed');

  return { ...stage, tool, before, standIn, agent, screen, shows, sh, repository, rowOf };
}
