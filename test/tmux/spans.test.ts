import { expect, it } from 'vitest';
import { isGrey, styledLines } from '../../main/agents/controls/text-styles';
import { spansOf } from '../../main/tmux/preview-spans';

it('reads values that are joined by colons', () => {
  expect(spansOf('\x1b[4:3ma\x1b[58:2::1:2:3;38:2::4:5:6mb\x1b[4:0;58;5;1;48:5:2mc')).toEqual([
    [
      { text: 'a', underline: true },
      { text: 'b', underline: true, colour: '#040506' },
      { text: 'c', colour: '#040506', background: 2 },
    ],
  ]);
});

it('keeps the text of a link, and loses no line to one that is not closed', () => {
  const styled = '\x1b]8;id=1;http://a/;1m\x1b\\link\x1b]8;;\x1b\\\n\x1b]8;;cut\nnext\u202e\n\n';
  expect(spansOf(styled)).toEqual([[{ text: 'link' }], [], [{ text: 'next' }]]);
});

it('gives a style for each index of the plain text', () => {
  const [line] = styledLines('\x0eq\x0f\t\x1b[2;90m😀\x1b[m\x1b[7;38;5;244ma');
  expect(line).toMatchObject({ text: 'q\t😀a', faint: [false, false, true, true, false] });
  expect(line.colour.map(isGrey)).toEqual([false, false, true, true, true]);
  expect(line.background.indexOf('inverse')).toBe(4);
});
