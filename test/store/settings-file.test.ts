import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS, PRIVATE_SETTINGS } from '../../main/model/settings';
import { SettingsFile } from '../../main/store/settings-file';
import { useStage } from '../support/use-stage';

function fileOf(contents: string | Buffer) {
  const { settingsFile } = useStage();
  writeFileSync(settingsFile, contents);
  return new SettingsFile(settingsFile);
}

describe('reading', () => {
  it.each(['', ' \r\n', '{}', '\uFEFF{}\r\n', '\uFEFF'])('takes %j as the defaults', (text) => {
    expect(fileOf(text)).toMatchObject({ settings: DEFAULT_SETTINGS, fault: null });
  });

  it.each([
    ['{\r\n"sound": false,\r\n}', /not valid JSON \(.* on line 3\)$/],
    ['```json\n{}\n```', /^it is not valid JSON \(Unexpected token '`'.*\)$/],
    ['// mine\n{}', /not valid JSON/],
    ['{\n"sound": false,\n"privacy": True\n}', /\(Unexpected token 'T' on line 3\)$/],
    ['{"alerts": {\r\n"command": “post secret”}}', /\(Unexpected token '“' on line 2\)$/],
    ['{"hosts": [\n"a",\n]\n}', /on line 3\)$/],
    ['{"privacy": true, "sound": true, "privacy": false}', /^privacy: it is there twice/],
    ['{"kinds": {"codex": {"enabled": false}, "codex": {}}}', /^kinds\.codex: it is there twice/],
    ['[]', /expected object/],
    ['null', /expected object/],
    ['{"privcy": true}', /^privcy: .*"privacy", at the top/],
    ['{"Privacy": true}', /^Privacy: .*"privacy"/],
    ['{"find_headless": false}', /"findHeadless"/],
    ['{"alerts": {"privacy": true}}', /^alerts\.privacy: .*"privacy", at the top/],
    ['{"actions.mergeRequests": false}', /"mergeRequests", inside "actions"/],
    ['{"kinds": {"codex": {"enabeld": false}}}', /^kinds\.codex\.enabeld: .*"enabled"/],
    ['{"sound": "no"}', /^sound: .*boolean/],
    ['{"pollIntervalMs": 1}', /^pollIntervalMs: .*250/],
    ['{"version": 2}', /newer Panelight/],
    ['{"version": "1"}', /^version: expected the number 1/],
    ['{"hosts": ["-oProxyCommand=x"]}', /^hosts\.0: give a host/],
    ['{"kinds": {"My Bot": {}}}', /^kinds\.My Bot: use up to 40 lower-case/],
    [
      '{"kinds":{"a":{"rules":[{"id":"r","state":"idle","region":"screen","pattern":"("}]}}}',
      /rules\.0\.pattern: not a valid/,
    ],
    [Buffer.from('\uFEFF{}', 'utf16le'), /UTF-8/],
    [Buffer.from('{"tmuxPath": "/é"}', 'latin1'), /UTF-8/],
    [Buffer.alloc(5 << 20, ' '), /over 4 MB/],
  ])('names the fault of broken file %#, and refuses to save over it', (contents, fault) => {
    const file = fileOf(contents);
    expect(file.fault).toMatch(fault);
    expect(file.settings).toEqual(PRIVATE_SETTINGS);
    expect(() => file.contentsFor({ sound: false })).toThrow(/Nothing was saved/);
  });

  it('lets be a key that is switched off, put aside, or like no setting', () => {
    const keys = { _privacy: true, '//history': 1, hosts: [], hosts2: ['a'], $schema: '', note: 1 };
    expect(fileOf(JSON.stringify(keys)).fault).toBeNull();
    expect(fileOf('{"//": "one", "sound": true, "//": "two"}').fault).toBeNull();
  });

  it('takes a folder in its place as a fault', () => {
    expect(new SettingsFile(useStage().dir).fault).toMatch(/directory/);
  });
});

it('saves only what changed, beside keys that it does not know', () => {
  const file = fileOf('{"later": 1, "alerts": {"soon": 2}, "kinds": {"a": {}, "b": {"x": 3}}}');
  expect(file.contentsFor({ alerts: { digest: false }, kinds: { a: null } })).toEqual({
    version: 1,
    later: 1,
    alerts: { soon: 2, digest: false },
    kinds: { b: { x: 3 } },
  });
});

it('finds the item of a list by what it holds, wherever the file now has it', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name, text: name }));
  const saved = [c, { ...a, mine: 1 }, { text: ' b ', name: 'b' }, b];
  const file = fileOf(JSON.stringify({ hosts: ['x', 'y'], actions: { saved } }));
  const edit = (was) => ({
    actions: { saved: { $remove: [was], $add: [{ ...was, text: 'new' }] } },
  });
  expect(file.contentsFor({ ...edit(b), hosts: { $remove: ['x', 'gone'], $add: ['y'] } })).toEqual({
    version: 1,
    hosts: ['y'],
    actions: { saved: saved.with(2, { name: 'b', text: 'new' }) },
  });
  expect(() => file.contentsFor(edit({ name: 'a', text: 'old' }))).toThrow(/has just changed/);
  expect(() => file.contentsFor({ pollIntervalMs: 1 })).toThrow(/^pollIntervalMs/);
});
