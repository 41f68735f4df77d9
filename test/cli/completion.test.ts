// Tab is pressed in each real shell, and the words that the command then gets are compared.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { shellQuote } from '../../main/hosts/shell';
import { CLI } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const AWKWARD = `fix $(touch ran) \`touch ran\`; it's "a*" !! {b,c}:\\`;

const SHELLS = {
  bash: [['bash', '--norc', '--noprofile'], 'eval "$(panelight completion bash)"'],
  'a bash with no compopt, as on macOS': [
    ['bash', '--norc', '--noprofile'],
    'enable -n compopt; eval "$(panelight completion bash)"',
  ],
  zsh: [['zsh', '-f'], 'autoload -U compinit; compinit -uD; source <(panelight completion zsh)'],
  fish: [['fish', '--private'], 'panelight completion fish | source'],
} as const;

it.each(Object.keys(SHELLS))('completes in %s', async (shell) => {
  const stage = useStage();
  const log = join(stage.dir, 'runs');
  const wrapper = `#!/bin/sh
case $1 in complet*) exec ${[process.execPath, CLI].map(shellQuote).join(' ')} "$@" ;; esac
printf '%s\\n' "$(printf '%s|' "$@")" >> ${shellQuote(log)}\n`;
  writeFileSync(join(stage.folder('path'), 'panelight'), wrapper, { mode: 0o755 });
  // Without this folder, fish would first read every manual page on the machine.
  stage.folder('.local/share/fish/generated_completions');
  const cwd = stage.folder('work');
  writeFileSync(join(cwd, 'screen.txt'), '');
  const agent = await stage.agent({ session: 'shop' });
  await stage.watch();
  await stage.cli(['label', agent.pane, AWKWARD]);

  const [argv, setUp] = SHELLS[shell];
  const { pane } = await stage.open(['env', `PATH=${stage.env.PATH}`, ...argv], {
    session: 'typing',
    cwd,
  });
  const runs = () => (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : []);
  async function run(keys: string) {
    const { length } = runs();
    await stage.tmux('send-keys', '-t', pane, '-l', `${keys}\r`);
    return until(`"${keys}" to run`, () => runs()[length]);
  }

  await run(`${setUp}; panelight ready`);
  expect(await run('panelight wat\t--markers b\t--jum\t')).toBe(
    'watch|--markers|blocked|--jump-keys|',
  );
  expect(await run('panelight focus --host box fi\t')).toBe(`focus|--host|box|${AWKWARD}|`);
  expect(await run('panelight stop "fix \t')).toBe(`stop|${AWKWARD}|`);
  expect(await run('panelight stop shop:\t')).toBe('stop|shop:0.0|');
  expect(await run('panelight explain --file scr\t')).toBe('explain|--file|screen.txt|');
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});
