import { Command } from 'commander';
import { expect, it } from 'vitest';
import { expectedAfter, targetCandidates } from '../../main/cli/completion/candidates';

it('offers what the program defines, and nothing hidden', () => {
  const program = new Command().helpCommand(false);
  program.command('phone').helpCommand(false).command('on').option('--server <url>');
  program.command('complete', { hidden: true });
  program.command('send').argument('<target>').argument('<text>').option('--yes');
  const after = (line: string) => {
    const words = line.split(' ');
    const expected = expectedAfter(program, words.slice(0, -1), words.at(-1));
    return expected.type === 'words'
      ? expected.candidates.map(({ value }) => value)
      : expected.type;
  };
  expect(['', 'phone ', 'phone on -', 'send --yes ', 'send a '].map(after)).toEqual([
    ['phone', 'send'],
    ['on'],
    ['--server', '--help'],
    'target',
    [],
  ]);
});

it('offers no target that could mean another agent', () => {
  const agent = (id: string, name: string, session: string) => {
    const tmux = { session, window: Number(id), paneIndex: 0, pane: `%${id}` };
    return { id, name, project: null, tmux };
  };
  const agents = [
    agent('1', 'twin', 'a'),
    agent('2', 'twin', 'a'),
    agent('3', 'a', 'b'),
    agent('4', 'docs', 'b'),
  ];
  const values = targetCandidates(agents as never, '').map(({ value }) => value);
  expect(values).toEqual(['a:1.0', 'a:2.0', 'b:3.0', 'docs']);
});
