import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../main/model/settings';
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
    ['[]', /expected object/],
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
    expect(file.settings).toEqual(DEFAULT_SETTINGS);
    expect(() => file.contentsFor(DEFAULT_SETTINGS)).toThrow(/Nothing was saved/);
  });

  it('takes a folder in its place as a fault', () => {
    expect(new SettingsFile(useStage().dir).fault).toMatch(/directory/);
  });
});

it('saves only what changed, beside keys that it does not know', () => {
  const file = fileOf('{"later": 1, "alerts": {"soon": 2}, "kinds": {"a": {}, "b": {"x": 3}}}');
  const { settings } = file;
  const next = { ...settings, alerts: { ...settings.alerts, digest: false }, kinds: { b: {} } };
  expect(file.contentsFor(next)).toEqual({
    version: 1,
    later: 1,
    alerts: { soon: 2, digest: false },
    kinds: { b: { x: 3 } },
  });
});
