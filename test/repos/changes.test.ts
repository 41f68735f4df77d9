import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CheckoutChanges } from '../../main/repos/changes';
import { checkoutReader } from '../../main/repos/checkout';
import { fileWithin, openInEditor } from '../../main/terminals/editor';
import { useActionStage } from '../actions/support';
import { serveOverSsh } from '../support/sshd';
import { until } from '../support/until';
import { commit, useRepository } from './support';

const NO_CLUES = { repository: null, firstHead: null, process: null };
const ODD = '-a *"\t\nb é.txt';
const file = (path, status, added, removed, more = {}) => ({
  path,
  status,
  added,
  removed,
  ...more,
});

test('commits, edits, new files and renames count, from where the branch left the default one', async () => {
  const { tools, tree, inRepo, inTree } = await useRepository();
  await inRepo(
    `seq 50 >old && echo .env >.gitignore && git add . && ${commit('gone')} && ${commit('same')}`,
  );
  const base = await inRepo('git rev-parse HEAD');
  await inTree(`git merge -q main && ${commit('committed')}`);
  await inRepo(commit('later'));
  await inTree(`echo more >>README.md; mv old new; echo 51 >>new; rm gone; touch -t 203001010000 same
    touch .env empty; printf '\\0' >binary; ln -s /nowhere link; git init -q inner`);
  fs.writeFileSync(join(tree, ODD), 'one\ntwo');

  const changes = new CheckoutChanges(tools, tree, NO_CLUES);
  expect(await changes.list()).toEqual({
    base,
    files: [
      file(ODD, 'added', 2, 0),
      file('README.md', 'modified', 1, 0),
      file('binary', 'added', null, null),
      file('committed', 'added', 1, 0),
      file('empty', 'added', 0, 0),
      file('gone', 'deleted', 0, 1),
      file('inner/', 'added', null, null),
      file('link', 'added', 1, 0),
      file('new', 'renamed', 1, 0, { from: 'old' }),
    ],
  });
  const asked = [{ path: ODD }, { path: 'new', from: 'old' }, { path: 'binary' }, { path: '.env' }];
  expect(await Promise.all(asked.map((one) => changes.diffOf(one)))).toEqual([
    { patch: '@@ -0,0 +1,2 @@\n+one\n+two\n\\ No newline at end of file\n', omitted: null },
    { patch: '@@ -48,3 +48,4 @@\n 48\n 49\n 50\n+51\n', omitted: null },
    { patch: '', omitted: 'binary' },
    { patch: '', omitted: null },
  ]);
  await expect(changes.diffOf({ path: '../shop/later' })).rejects.toThrow('outside');
});

test('on the default branch the base is the head that was first seen, even if there was none', async () => {
  const { stage, tools, host, repo, inRepo } = await useRepository();
  const listFrom = async (root: string, work: string) => {
    const { firstHead } = await checkoutReader(host.files, root)();
    await stage.sh(root, work);
    return new CheckoutChanges(tools, root, { ...NO_CLUES, firstHead }).list();
  };
  const base = await inRepo('git pack-refs --all && git rev-parse HEAD');
  expect(await listFrom(repo, commit('a'))).toEqual({ base, files: [file('a', 'added', 1, 0)] });
  const fresh = stage.folder('fresh');
  await stage.sh(fresh, 'git init -q -b trunk');
  const first = { base: null, files: [file('a', 'added', 1, 0)] };
  expect(await listFrom(fresh, 'echo a >a')).toEqual(first);
  expect(await listFrom(fresh, commit('a'))).toEqual(first);
});

test('work that stayed on another branch is not shown as removed, but an amendment counts', async () => {
  const { tools, repo, inRepo } = await useRepository();
  const filesFrom = async (firstHead) =>
    (await new CheckoutChanges(tools, repo, { ...NO_CLUES, firstHead }).list()).files;
  const onBranch = await inRepo(`git switch -qc side && ${commit('side')} && git rev-parse HEAD`);
  const onMain = await inRepo(`git switch -q main && ${commit('a')} && git rev-parse HEAD`);
  expect(await filesFrom(onBranch)).toEqual([file('a', 'added', 1, 0)]);
  await inRepo('echo b >b && git add b && git commit -q --amend --no-edit');
  expect(await filesFrom(onMain)).toEqual([file('b', 'added', 1, 0)]);
});

test('in a fresh checkout, a file that git stores through a filter is listed only once it changes', async () => {
  const { tools, repo, inRepo } = await useRepository();
  fs.writeFileSync(join(repo, ODD), 'secret');
  await inRepo(`git config filter.x.clean 'tr a-z A-Z'; echo '*.txt filter=x' >.gitattributes
    echo one >edited.txt; echo one >plain; touch -t 202001010000 ./*
    git config core.trustctime false; git add . && git commit -qm files
    echo more >>edited.txt; echo two >plain; touch -t 202001010000 plain .git/index`);
  const { files } = await new CheckoutChanges(tools, repo, NO_CLUES).list();
  expect(files.map(({ path }) => path)).toEqual(['edited.txt', 'plain']);
});

test('it writes nothing, needs no lock, and runs nothing that the repository names', async () => {
  const { stage, tools, repo, inRepo } = await useRepository();
  const ran = join(stage.dir, 'ran');
  stage.tool('trap-me', `#!/bin/sh\ntouch ${ran}; cat`);
  const settings =
    'core.fsmonitor diff.external diff.x.command diff.x.textconv filter.x.clean filter.x.process';
  await inRepo(`${commit('same')}; echo more >>README.md; echo new >new; touch -t 203001010000 same
    for name in ${settings}; do git config $name trap-me; done; git config filter.x.required true
    echo '* diff=x filter=x' >.git/info/attributes; touch .git/index.lock
    cp ${stage.dir}/bin/trap-me .git/hooks/post-index-change`);
  const snapshot = () =>
    fs
      .readdirSync(repo, { recursive: true, encoding: 'utf8' })
      .map((name) => [name, fs.statSync(join(repo, name)).mtimeMs]);
  const before = snapshot();
  const changes = new CheckoutChanges(tools, repo, NO_CLUES);
  expect((await changes.list()).files.map(({ path }) => path)).toEqual(['README.md', 'new']);
  expect((await changes.diffOf({ path: 'README.md' })).patch).toContain('+more');
  expect(snapshot()).toEqual(before);
  expect(fs.existsSync(ran)).toBe(false);
});

test('5,000 files are all listed, a 100 MB file is not read, and a long diff is cut', async () => {
  const { tools, tree, inTree } = await useRepository();
  for (let n = 0; n < 5000; n++) fs.writeFileSync(join(tree, `file-${n}`), `${n}\n`);
  await inTree('seq 200000 >long; seq 9000 >huge');
  fs.truncateSync(join(tree, 'huge'), 100e6);
  const changes = new CheckoutChanges(tools, tree, NO_CLUES);
  const { files } = await changes.list();
  expect(files).toHaveLength(5002);
  expect(files.slice(-2)).toEqual([
    file('huge', 'added', null, null),
    file('long', 'added', 200_000, 0),
  ]);
  expect(await changes.diffOf({ path: 'huge' })).toEqual({ patch: '', omitted: 'too-large' });
  const { patch, omitted } = await changes.diffOf({ path: 'long' });
  expect([patch.length < 600_000, patch.at(-1), omitted]).toEqual([true, '\n', 'too-large']);
});

test('diff reads a checkout on an SSH host, and names the other agent in it', async () => {
  const { stage: far, tree, inTree } = await useRepository();
  const near = useActionStage();
  await serveOverSsh('box', far, near);
  await inTree(commit('work'));
  await far.agent({}, { cwd: tree, name: 'one' });
  await far.agent({}, { cwd: tree, name: 'two' });
  const { stdout, stderr } = await near.cli(['diff', 'one', '--host', 'box']);
  expect(stdout, stderr).toMatch(/^added +\+1 -0 +work\n1 file, \+1 -0, in .*\n.* with two,/);
});

test('a script is handed to the editor and not run, and nothing outside the checkout opens', async () => {
  const { stage, host, tree, inTree } = await useRepository();
  const name = '-x $(touch ran).sh';
  fs.writeFileSync(join(tree, name), '#!/bin/sh\ntouch "$HOME/ran"', { mode: 0o755 });
  stage.tool(
    'code',
    '#!/bin/sh\nprintf %s "$*" >"$HOME/opening" && mv "$HOME/opening" "$HOME/opened"',
  );
  await openInEditor(await fileWithin(tree, name), '', host, null);
  const opened = await until('the editor', () =>
    fs.readFileSync(join(stage.dir, 'opened'), 'utf8'),
  );
  expect([opened, fs.existsSync(join(stage.dir, 'ran'))]).toEqual([join(tree, name), false]);
  await inTree('ln -s ../shop/README.md link; mkdir folder');
  for (const path of ['../shop/README.md', 'link', 'folder', 'missing']) {
    await expect(fileWithin(tree, path)).rejects.toThrow(/no file|not a file/);
  }
});
