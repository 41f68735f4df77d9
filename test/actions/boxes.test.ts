import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveKinds } from '../../main/agents';
import { parseScreen } from '../../main/agents/screen/classify';
import { holdsOnce, holdsOnly, readBox } from '../../main/agents/controls/input-box';
import { screenControlsOf } from '../../main/agents/controls';
import { recorded, ROOT } from '../support/stage';

const FOLDER = join(ROOT, 'test/recordings');
const kinds = resolveKinds({}).filter(({ id }) => readdirSync(FOLDER).includes(id));

function boxesOf(kind, scenario: RegExp) {
  const files = readdirSync(join(FOLDER, kind.id)).filter((file) => scenario.test(file));
  expect(files).not.toEqual([]);
  return files.map((file) => {
    const [name, size] = file.split('.');
    const { screen: text, title } = recorded(`${kind.id}/${name}`, size);
    return readBox(parseScreen(kind, { text, title }).page, text, screenControlsOf(kind))?.text;
  });
}

test.each(kinds)('the input box of $id is empty until the person types in it', (kind) => {
  expect(new Set(boxesOf(kind, /(?:fresh-prompt|finished-turn|thinking)\./))).toEqual(
    new Set(['']),
  );
  for (const draft of boxesOf(kind, /(?:draft-idle|decoys-typed)\./)) expect(draft).toMatch(/\w/);
});

test('a box holds only the message if it shows a part of it, or its chip', () => {
  expect(holdsOnly('two three', 'one\ntwo\nthree')).toBe(true);
  expect(holdsOnly('[Pasted text #1 +2 lines]', 'one')).toBe(true);
  expect(holdsOnly('typed[Pasted text #1 +2 lines]', 'one')).toBe(false);
  expect(holdsOnce('日本日本', '日本')).toBe(false);
  expect(holdsOnce('[Pasted text #1][Pasted text #2]', 'one')).toBe(false);
});
