// The person's settings and labels, through a typo, an editor's save and a damaged file.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../main/model/settings';
import { SettingsFile } from '../../main/store/settings-file';
import { BLOCKED, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const OWN = {
  findHeadless: false,
  kinds: { bot: { processNames: ['my-bot'], detector: 'claude' } },
};
const read = (path: string) => fs.readFileSync(path, 'utf8');
const codes = (board) => board.problems.map(({ code }) => code);
const factsPath = (stage: Stage) => join(stage.home, 'facts.json');

/** Leaves an agent labelled and muted in facts.json, with nothing running. */
async function remember(stage: Stage, agent) {
  const watch = await stage.watch();
  await until('its row', () => watch.agentIn(agent));
  await stage.cli(['label', agent.pane, 'kept']);
  await stage.cli(['mute', agent.pane]);
  await until('both to be saved', () =>
    ['"kept"', '"muted":true'].every((text) => read(factsPath(stage)).includes(text)),
  );
  await watch.stop();
}

describe('a broken settings.json', () => {
  const BREAKS = {
    'cut short': (path) => fs.writeFileSync(path, JSON.stringify(OWN).slice(0, 30)),
    empty: (path) => fs.writeFileSync(path, ''),
    'a bad value': (path) => fs.writeFileSync(path, '{"sound": "no"}'),
    'a misspelt key': (path) => fs.writeFileSync(path, '{"knids": {}}'),
    'a later version': (path) => fs.writeFileSync(path, '{"version": 2}'),
    // The brace comes last, so that the file is not valid while it is half written.
    'too large': (path) => fs.writeFileSync(path, `{${' '.repeat(5 << 20)}}`),
    unreadable: (path) => fs.mkdirSync(path),
    'a dangling link': (path) => fs.symlinkSync(`${path}.gone`, path),
  };

  it('leaves the last good settings in force, in a running copy and in a new one', async () => {
    const stage = useStage();
    stage.configure(OWN);
    await stage.agent({ program: 'my-bot', shows: BLOCKED });
    const watch = await stage.watch();
    const messages = new Set();
    for (const [name, spoil] of Object.entries(BREAKS)) {
      fs.rmSync(stage.settingsFile, { recursive: true });
      spoil(stage.settingsFile);
      const board = await stage.status();
      expect(board, name).toMatchObject({
        agents: [{ kind: 'bot', state: 'blocked' }],
        problems: [{ code: 'settings-broken', message: expect.stringContaining('last good') }],
      });
      await expect.poll(() => watch.board().problems).toEqual(board.problems);
      messages.add(board.problems[0].message);
    }
    expect(messages.size).toBe(Object.keys(BREAKS).length);
    expect(watch.boards.map(({ agents }) => agents[0]?.state)).not.toContain('closed');

    stage.configure({});
    await expect.poll(watch.problems).toEqual([]);
    await expect.poll(() => watch.board().queue).toEqual([]);
  });

  it('is remembered by a command alone, outlasts a moment away, and is reset by removal', async () => {
    const stage = useStage();
    stage.configure(OWN);
    await stage.agent({ program: 'my-bot', shows: BLOCKED });
    await stage.status();
    fs.writeFileSync(stage.settingsFile, '{');
    expect((await stage.status()).agents).toMatchObject([{ kind: 'bot' }]);

    fs.rmSync(stage.settingsFile);
    const file = new SettingsFile(stage.settingsFile, join(stage.home, 'last-good-settings.json'));
    expect(file).toMatchObject({ fault: null, settings: OWN });
    await until('the defaults', () => file.refresh());
    expect(file).toMatchObject({ fault: null, settings: DEFAULT_SETTINGS });
  });

  it('with no good settings known, tells, records, starts and deletes nothing', async () => {
    const stage = useStage();
    fs.writeFileSync(join(stage.folder('path'), 'ssh'), '#!/bin/sh\nexit 255\n', { mode: 0o755 });
    stage.configure(OWN);
    const bot = await stage.agent({ program: 'my-bot', shows: BLOCKED });
    await remember(stage, bot);
    const facts = JSON.parse(read(factsPath(stage)));
    const [id] = Object.keys(facts.agents);
    facts.agents.far = facts.agents[id];
    facts.cards.far = { ...facts.cards[id], host: 'buildbox' };
    const since = Date.now() - 100 * 3_600_000;
    const card = { ...facts.cards[id], place: null };
    facts.closed.old = {
      ...facts.agents[id],
      state: 'closed',
      episode: null,
      since,
      card,
      reason: null,
    };
    fs.writeFileSync(factsPath(stage), JSON.stringify(facts));
    const history = join(stage.home, 'history');
    fs.rmSync(history, { recursive: true, force: true });
    fs.writeFileSync(join(stage.folder('panelight/history'), '2020-01-01.jsonl'), '');

    fs.rmSync(join(stage.home, 'last-good-settings.json'), { force: true });
    const own = { ...OWN, hosts: ['buildbox'], keepClosedHours: 200 };
    fs.writeFileSync(stage.settingsFile, `${JSON.stringify(own)},`);
    await stage.agent({ shows: BLOCKED });
    const watch = await stage.watch();
    await until('facts to be saved', () =>
      Object.keys(JSON.parse(read(factsPath(stage))).agents).some((one) => !facts.agents[one]),
    );
    expect(watch.board().problems[0].message).toContain('most private');
    const refusal = await stage.cli(['new', 'a task']);
    expect(refusal).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('is broken') });
    expect(fs.readdirSync(history)).toEqual(['2020-01-01.jsonl']);

    stage.configure(own);
    await watch.reaches(bot, 'blocked');
    await watch.stop();
    const { agents } = await stage.status();
    const byId = Object.fromEntries(agents.map((agent) => [agent.id, agent]));
    expect(byId).toMatchObject({
      [id]: { state: 'blocked', label: 'kept', muted: true },
      far: { host: 'buildbox', muted: true },
      old: { state: 'closed' },
    });
  });
});

describe('a damaged facts.json', () => {
  it('is named by its copy, gives what can be read, and overwrites no earlier copy', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    await remember(stage, agent);
    const path = factsPath(stage);
    const whole = read(path);
    const damages = {
      broken: whole.slice(0, whole.indexOf('"cards"') + 30),
      'broken-2': whole.replace('"agents":{', '"agents":{"odd":{"muted":1},'),
      'broken-3': whole.replace('"cards":{', '"cards":{\0\0'),
    };
    for (const [suffix, damaged] of Object.entries(damages)) {
      fs.writeFileSync(path, damaged);
      const message = expect.stringMatching(new RegExp(`facts\\.json\\.${suffix}$`));
      const expected = {
        agents: [{ label: 'kept', muted: true }],
        problems: [{ code: 'state-damaged', message }],
      };
      expect(await stage.status()).toMatchObject(expected);
      const watch = await stage.watch();
      await until('a whole file', () => read(path) !== damaged);
      expect(watch.board()).toMatchObject(expected);
      await watch.stop();
    }
    expect((await stage.cli(['status'])).stdout).toContain(`${path}.broken-3`);
    for (const [suffix, damaged] of Object.entries(damages)) {
      expect(read(`${path}.${suffix}`)).toBe(damaged);
      fs.rmSync(`${path}.${suffix}`);
    }
    expect(codes(await stage.status())).toEqual([]);
  });

  it('is written again by an owner that is running', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    await remember(stage, agent);
    const watch = await stage.watch();
    fs.writeFileSync(factsPath(stage), '');
    await until('the label to be back', () => read(factsPath(stage)).includes('"kept"'));
    await expect.poll(watch.problems).toEqual(['state-damaged']);
  });
});
