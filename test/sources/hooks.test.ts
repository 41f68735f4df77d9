import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Hooks } from '../../main/actions/hooks';
import { withHooks, withoutHooks } from '../../main/actions/hooks/edit-settings';
import { hookEntries } from '../../main/actions/hooks/hook-script';
import { Reports } from '../../main/store/reports';
import { useStage } from '../support/use-stage';

const OWN = { hooks: [{ type: 'command', command: 'say "done"' }] };

function setUp(contents?: string | Buffer) {
  const stage = useStage();
  const file = join(stage.folder('.claude'), 'settings.json');
  if (contents !== undefined) fs.writeFileSync(file, contents);
  const home = join(stage.dir, "it's $here");
  const hooks = new Hooks('claude', { env: {}, home: stage.dir }, join(home, 'hooks'));
  const apply = (action) => hooks.change(action, hooks.preview(action).basis);
  const text = () => fs.readFileSync(file, 'utf8');
  const fire = (event: string, payload: object, first = ':') => {
    const { command } = JSON.parse(text()).hooks[event].at(-1).hooks[0];
    return execa('sh', ['-c', `${first}; ${command}`], {
      input: JSON.stringify(payload),
      all: true,
    });
  };
  return { stage, file, home, hooks, apply, text, fire };
}

describe('installing hooks', () => {
  it.each([
    '',
    '{}',
    '{ "hooks": { "Stop": [ ] } }\n',
    '\uFEFF{\r\n\t"big": 12345678901234567890,\r\n\t"e": "\\u00e9"\r\n}',
    JSON.stringify({ hooks: { Stop: [OWN] }, model: 'x' }, null, 4),
  ])('can be repeated, and undone to the byte, in %j', (original) => {
    const { hooks, apply, text } = setUp(original);
    expect(fs.readFileSync(apply('install'), 'utf8')).toBe(original);
    expect(hooks.status()).toMatchObject({ installed: true, fault: null });
    expect(hooks.preview('install').diff).toEqual([]);
    expect(apply('install')).toBeNull();
    apply('uninstall');
    expect(apply('uninstall')).toBeNull();
    expect(text()).toBe(original);
  });

  it.each(['', '{}', '{ "hooks": {} }', '{\n\t"hooks": { "Stop": [ ] }\n}\n'])(
    'restores %j after an update of hooks that only reported',
    (original) => {
      const { file, home, apply, text } = setUp(original);
      apply('install');
      const script = join(home, 'hooks/panelight-hook.sh');
      fs.writeFileSync(file, withHooks(original, hookEntries('claude', script, false)));
      expect(apply('install')).not.toBeNull();
      apply('uninstall');
      expect(text()).toBe(original);
    },
  );

  it('changes no other byte of any settings', () => {
    const entries = hookEntries('codex', '/x/panelight-hook.sh');
    const settings = fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 });
    const property = fc.property(settings, fc.boolean(), fc.nat(4), (rest, own, indent) => {
      const json = JSON.stringify(
        { ...rest, ...(own && { hooks: { Stop: [OWN] } }) },
        null,
        indent,
      );
      const installed = withHooks(json, entries);
      expect(JSON.parse(installed).hooks.Stop).toHaveLength(own ? 2 : 1);
      expect(withoutHooks(installed)).toBe(json);
    });
    fc.assert(property, { seed: 5 });
  });

  it('keeps what the person has changed since', () => {
    const { file, apply, text } = setUp('{}');
    apply('install');
    const edited = JSON.parse(text());
    edited.hooks.Stop[0].hooks.push(...OWN.hooks);
    fs.writeFileSync(file, JSON.stringify({ ...edited, model: 'x' }));
    apply('uninstall');
    expect(JSON.parse(text())).toEqual({ hooks: { Stop: [OWN] }, model: 'x' });
  });

  it('takes away a file that it made', () => {
    const { file, apply } = setUp();
    apply('install');
    apply('uninstall');
    expect(fs.existsSync(file)).toBe(false);
  });

  it('leaves a link a link, and the mode as it was', () => {
    const { stage, file, apply } = setUp();
    const real = join(stage.folder('dotfiles'), 'claude.json');
    fs.writeFileSync(real, '{}', { mode: 0o640 });
    fs.symlinkSync(real, file);
    apply('install');
    expect(fs.lstatSync(file).isSymbolicLink()).toBe(true);
    expect(fs.readFileSync(real, 'utf8')).toContain('UserPromptSubmit');
    expect(fs.statSync(real).mode & 0o777).toBe(0o640);
  });

  it.each([
    ['{ // mine\n}', /not valid JSON/],
    ['[]', /JSON object/],
    ['{"hooks":{"Stop":{}}}', /"hooks.Stop" is not a list/],
    [Buffer.from('\uFEFF{}', 'utf16le'), /UTF-8/],
  ])('refuses %s', (contents, cause) => {
    const { file, apply } = setUp(contents);
    expect(() => apply('install')).toThrow(cause);
    expect(fs.readFileSync(file)).toEqual(Buffer.from(contents));
  });

  it('refuses settings of over 4 MB', () => {
    const { apply, text } = setUp(`{}${' '.repeat(4 * 2 ** 20)}`);
    expect(() => apply('install')).toThrow(/over 4 MB/);
    expect(text().trim()).toBe('{}');
  });

  it('makes only the change that was shown', () => {
    const { file, hooks } = setUp('{}');
    const { basis } = hooks.preview('install');
    fs.writeFileSync(file, '{"model":"x"}');
    expect(() => hooks.change('install', basis)).toThrow(/has changed since/);
  });

  it('shows the change and waits for a yes, in the folder that CLAUDE_CONFIG_DIR names', async () => {
    const stage = useStage();
    const folder = stage.folder('work');
    const options = { env: { ...stage.env, CLAUDE_CONFIG_DIR: folder } };
    const asked = await stage.cli(['hooks', 'install', 'claude'], options);
    expect(asked).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/^\+ +"Stop"/m) });
    expect(fs.readdirSync(folder)).toEqual([]);
    await stage.cli(['hooks', 'install', 'claude', '--yes'], options);
    expect(fs.readdirSync(folder)).toEqual(['settings.json']);
  });
});

describe('an installed hook', () => {
  it('leaves one report a conversation, with nothing of its input but the id', async () => {
    const { home, apply, fire } = setUp();
    apply('install');
    const reports = () => new Reports(join(home, 'reports')).all();
    await fire('PermissionRequest', { session_id: 'abc-1', tool_input: { session_id: 'other' } });
    expect(reports()).toMatchObject([{ state: 'blocked', conversation: 'abc-1' }]);
    await fire('Notification', { session_id: 'abc-1', notification_type: 'idle_prompt' });
    await fire('Stop', { session_id: '../out' });
    expect(reports()).toMatchObject([{ state: 'idle', pid: process.pid }]);
    await fire('SessionEnd', { session_id: 'abc-1' });
    expect(reports()).toEqual([]);
  });

  it('takes in any amount, and looks for the id in the first megabyte only', async () => {
    const { home, apply, fire } = setUp();
    apply('install');
    const said = 'x'.repeat(2 ** 20);
    await fire('Stop', { session_id: 'first', said: said.repeat(20) });
    await fire('Stop', { said, session_id: 'last' });
    expect(fs.readdirSync(join(home, 'reports'))).toEqual(['first.json']);
  });

  it('leaves neither a draft nor the report before when the disk has no room', async () => {
    const { home, apply, fire } = setUp();
    apply('install');
    await fire('PermissionRequest', { session_id: 'abc' });
    const noRoom = `trap '' XFSZ; ulimit -f 0`;
    expect(await fire('Stop', { session_id: 'abc' }, noRoom)).toMatchObject({ all: '' });
    expect(fs.readdirSync(join(home, 'reports'))).toEqual([]);
  });

  it('succeeds in silence once Panelight has been removed', async () => {
    const { home, apply, fire } = setUp();
    apply('install');
    fs.rmSync(home, { recursive: true });
    const result = await fire('Stop', { session_id: 'abc', said: 'x'.repeat(300_000) });
    expect(result).toMatchObject({ exitCode: 0, all: '' });
    expect(fs.existsSync(home)).toBe(false);
  });
});
