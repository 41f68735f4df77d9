import { expect, it } from 'vitest';
import { withoutPrivateText } from '../../main/api/doctor/self-test/report';

it.each([
  ['Version 3.4, at /Users/dev one/bin/tmux.', 'Version 3.4, at [removed].'],
  ['open "C:\\work\\x" failed (/tmp/a)', 'open "[removed]" failed ([removed])'],
  ['proxy https://me:secret@proxy.test:8080 refused', 'proxy [removed] refused'],
  ['dev on box.local has no device', '[removed] on [removed] has no device'],
])('takes what is private out of %j', (text, expected) => {
  expect(withoutPrivateText(text, ['dev', '/Users/dev one', 'box.local', ''])).toBe(expected);
});
