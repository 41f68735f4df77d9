import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { finish, planFinish } from '../../main/actions/finish/finish';
import { sessionPanes } from '../../main/actions/finish/panes';
import { localHost } from '../../main/hosts/local';
import { list } from '../../main/tmux/listing';
import { TmuxServer } from '../../main/tmux/server';
import { until } from '../support/until';
import { commit, useRepository } from './support';

/** A task whose agent is not real, for all that depends only on git. */
async function useTask(endAgent = '') {
  const repository = await useRepository();
  const { tools, tree, inRepo, inTree } = repository;
  const task = {
    ...{ card: null, tools, worktree: tree, agent: 'at-rest', tmux: null, others: () => [] },
    endAgent: () => inTree(`touch ../ended; ${endAgent}`),
  } as never;
  const plan = (mode) => planFinish(task, mode);
  return {
    ...{ ...repository, task, plan },
    run: async (mode) => finish(task, mode, (await plan(mode)).basis),
    /** A refusal comes before the plan is compared, so none has to be made. */
    refusalOf: (mode) => finish(task, mode, '').catch((error) => error.message),
    branches: () => inRepo("git branch --format='%(refname:short)' | xargs"),
    isUntouched: () => existsSync(tree) && !existsSync(join(tree, '../ended')),
  };
}

const IGNORE = 'echo "$0" >>"$(git rev-parse --git-common-dir)/info/exclude"';
const ignore = (name: string) => IGNORE.replace('$0', name);
const SUBMODULE = 'git submodule -q add ../shop inner && git commit -qm Inner';

test.each([
  ['an untracked file', 'git config status.showUntrackedFiles no; touch new', 'Not committed: new'],
  [
    'an edit that git is told to overlook',
    'git update-index --skip-worktree README.md; echo x >README.md',
    'README.md',
  ],
  ['commits on a detached head', `git checkout -q --detach; ${commit('a')}`, 'on no branch'],
  [
    'a rebase',
    `${commit('a')}; git rebase -q --exec false main 2>/dev/null; :`,
    'rebase is in progress',
  ],
  [
    'an ignored repository',
    `${ignore('inner')}; git init -q inner; cd inner; ${commit('a')}`,
    'nowhere else: inner',
  ],
  [
    'a stash in a submodule',
    `${SUBMODULE}; cd inner; echo x >README.md; git stash -q`,
    'nowhere else: inner',
  ],
  [
    'a commit in a submodule that is no longer checked out',
    `${SUBMODULE}; (cd inner; ${commit('a')}); git commit -qam Bump; git submodule -q deinit -f inner`,
    'nowhere else: inner',
  ],
  [
    'a file in the folder of a submodule that is not checked out',
    `${SUBMODULE}; git submodule -q deinit -f inner; mkdir inner/src; touch inner/src/new`,
    'Not committed: inner/src/new',
  ],
  [
    'an overlooked edit in a submodule',
    `${SUBMODULE}; cd inner; git update-index --assume-unchanged README.md; echo x >README.md`,
    'nowhere else: inner',
  ],
])('%s keeps the worktree', async (_, work, refusal) => {
  const { inTree, refusalOf, isUntouched } = await useTask();
  await inTree(work);
  expect([await refusalOf('remove'), isUntouched()]).toEqual([
    expect.stringContaining(refusal),
    true,
  ]);
});

const LIBRARY = `git init -q -b main ../library; (cd ../library; ${commit('a')}; ${commit('b')}; git tag v1; ${commit('c')})`;

test.each([
  [
    'a shallow clone of a tag',
    `${ignore('inner')}; git clone -q --depth 1 --branch v1 "file://$PWD/../library" inner`,
  ],
  [
    'a shallow submodule that is behind its branch',
    `git submodule -q add "file://$PWD/../library" inner; git -C inner checkout -q v1
     git config -f .gitmodules submodule.inner.shallow true; git commit -qam Inner
     rm -rf inner "$(git rev-parse --git-dir)/modules"; git submodule -q update --init`,
  ],
])('%s holds no work until it is given a commit', async (_, setUp) => {
  const { inTree, plan } = await useTask();
  await inTree(`${LIBRARY}; ${setUp}`);
  expect((await plan('remove')).refusals).toEqual([]);
  await inTree(`cd inner; ${commit('d')}; git fetch -q .`);
  expect((await plan('remove')).refusals.join()).toContain('nowhere else: inner');
});

test('an ignored file is named however many come before it', async () => {
  const { inTree, plan } = await useTask();
  await inTree(`${ignore('*.tmp')}; for n in $(seq 60); do touch $n.tmp; done; touch keys.tmp`);
  expect((await plan('remove')).ignored.first).toContain('keys.tmp');
});

test('--discard removes new files, work in a submodule and a rebase on a detached head', async () => {
  const { tree, inTree, run } = await useTask();
  await inTree(
    `${SUBMODULE}; git rebase -q --exec false main; touch new; cd inner; ${commit('a')}`,
  );
  await run('discard');
  expect(existsSync(tree)).toBe(false);
});

test('an unmerged branch and a stash are kept, and ignored files are named', async () => {
  const { task, tree, inRepo, inTree, plan, branches } = await useTask();
  await inTree(`${SUBMODULE}; echo x >README.md; git stash -q; ${ignore('.env')}; touch .env`);
  const shown = await plan('remove');
  expect(shown).toMatchObject({
    unmerged: { count: 1, first: [expect.stringContaining('Inner')] },
    ignored: { first: ['.env'] },
    refusals: [],
  });
  await finish(task, 'remove', shown.basis);
  expect([existsSync(tree), await branches()]).toEqual([false, 'fix/task main']);
  expect(await inRepo('git stash list')).toContain('fix/task');
});

test.each([
  [':', 0, 'fix/task main'],
  ['git init -q --bare ../far; git remote add origin ../far', 1, 'fix/task main'],
  ['git init -q --bare ../far; git remote add origin ../far; git push -q origin --all', 0, 'main'],
])(
  'a squashed branch is deleted only if a remote has its commits: %s',
  async (push, unpushed, left) => {
    const { task, inRepo, inTree, plan, branches } = await useTask();
    await inTree(commit('a'));
    await inRepo(`git merge -q --squash fix/task && git commit -qm Squashed; ${push}`);
    const { unmerged, unpushed: found, basis } = await plan('remove');
    expect([unmerged.count, Math.sign(found.count)]).toEqual([0, unpushed]);
    await finish(task, 'remove', basis);
    expect(await branches()).toBe(left);
  },
);

test.each([
  ['a conflict', commit('a', 'other'), /conflict/i],
  ['a dirty target', 'echo x >README.md', /uncommitted changes: README.md/],
  ['an ignored file in the way', `${ignore('a')}; echo mine >a`, /overwrite.*: a\./],
  ['a detached target', 'git checkout -q --detach', /on no branch/],
  [
    'a hook that says no',
    `${commit('b')}; cd .git/hooks; printf '#!/bin/sh\nexit 1' >pre-merge-commit; chmod +x pre-merge-commit`,
    /Nothing was merged/,
  ],
])('--merge with %s leaves everything as it was', async (_, work, refusal) => {
  const { inRepo, inTree, run, refusalOf, isUntouched } = await useTask();
  await inTree(commit('a'));
  await inRepo(work);
  const state = () => inRepo('git show-ref --head; git status --ignored; cat *');
  const before = await state();
  const isForeseen = !work.includes('hooks');
  expect(await (isForeseen ? refusalOf('merge') : run('merge').catch(String))).toMatch(refusal);
  expect([await state(), isUntouched()]).toEqual([before, true]);
});

test.each([
  ['a folder with a link', 'git rm -qr out; ln -s /tmp out; git add out', 'out/mine.log'],
  [
    'a file with a folder',
    'mkdir -p new/mine.log; touch new/mine.log/a; git add -f new',
    'new/mine.log',
  ],
])('--merge keeps an ignored file when it would replace %s', async (_, work, mine) => {
  const { inRepo, inTree, refusalOf } = await useTask();
  await inRepo(`mkdir out new; ${commit('out/a')}; ${ignore('*.log')}; echo mine >${mine}`);
  await inTree(`git merge -q main; ${work}; git commit -qm Replace`);
  expect(await refusalOf('merge')).toContain('would overwrite');
  expect(await inRepo(`cat ${mine}`)).toBe('mine');
});

test("a main checkout stays, and so does a bare repository's worktree of the default branch", async () => {
  const { task, repo, inRepo } = await useTask();
  await inRepo('git clone -q --bare . ../bare; git -C ../bare worktree add -q ../trunk main');
  for (const worktree of [repo, join(repo, '../trunk')]) {
    const there = { ...(task as object), worktree } as never;
    await expect(finish(there, 'discard', '')).rejects.toThrow('main checkout');
  }
});

test('work that comes after the preview, or as the agent ends, is kept', async () => {
  const { task, tree, inTree, plan, run, isUntouched } = await useTask(commit('last'));
  const { basis } = await plan('discard');
  await inTree(commit('a'));
  await expect(finish(task, 'discard', basis)).rejects.toThrow('changed meanwhile');
  expect(isUntouched()).toBe(true);
  await expect(run('merge')).rejects.toThrow(/^Merged .* and was kept/);
  expect(existsSync(join(tree, 'last'))).toBe(true);
});

test('finish asks first, and refuses while another agent uses the worktree', async () => {
  const { stage, tree } = await useRepository();
  const { pane } = await stage.agent({}, { cwd: tree });
  expect((await stage.cli(['finish', pane])).stderr).toContain('Confirm with --yes');
  await stage.agent({}, { cwd: tree });
  expect((await stage.cli(['finish', pane, '--discard', '--yes'])).stderr).toContain(
    'Another agent',
  );
  expect(existsSync(tree)).toBe(true);
});

test('finish --merge leaves only the merged work', async () => {
  const { stage, tree, inRepo, inTree } = await useRepository();
  await inTree(commit('a'));
  await inRepo(commit('b'));
  await stage.open(['cat']);
  const { pane } = await stage.agent({}, { cwd: tree, session: 'task' });
  await stage.open(['sh', '-i'], { cwd: tree, session: 'task' });
  const { stdout, stderr } = await stage.cli(['finish', pane, '--merge', '--yes'], { cwd: tree });
  expect(stdout, stderr).toContain('Closed the session task.');
  expect(await inRepo('ls . ..; git status --short; git branch')).toBe(
    '.:\nREADME.md\na\nb\n\n..:\nshop\n* main',
  );
  expect(await stage.tmux('list-sessions', '-F', '#{session_name}')).toBe('main');
});

test("the agent's pane does not count as staying while tmux has yet to see it end", async () => {
  const { stage, tree } = await useRepository();
  const { pane } = await stage.open(['cat'], { cwd: tree, session: 'task' });
  const host = localHost(stage.env);
  const tmux = new TmuxServer(host, await stage.format(pane, '#{socket_path}'), () => '');
  stage.onEnd(() => tmux.close());
  const { server, panes } = await list(tmux);
  const card = { place: { server, pane, panePid: panes[0].pid } } as never;
  host.processes.snapshot = async () => ({ tree: () => null }) as never;
  expect(await sessionPanes(tmux, card, tree, true)).toMatchObject({ staying: 0 });
});

test('a closed agent is finished too, but not under a suspended one, and a busy pane stays', async () => {
  const { stage, tree } = await useRepository();
  const editor = await stage.open(['cat'], { cwd: tree });
  const agent = await stage.agent({}, { cwd: tree });
  const shell = await stage.open(['bash', '--norc', '-i'], { cwd: tree });
  await stage.tmux('send-keys', '-t', shell.pane, 'claude /dev/null', 'Enter');
  const watch = await stage.watch();
  const { id } = await until('their rows', () => watch.agentIn(shell) && watch.agentIn(agent));
  const other = Number(await stage.sh(tree, `pgrep -P ${shell.pid}`));
  process.kill(other, 'SIGSTOP');
  process.kill(agent.pid);
  await until('both to close', () => watch.board().agents.every((one) => one.closedAt));
  expect((await stage.cli(['finish', id, '--yes'])).stderr).toContain('(suspended)');
  process.kill(other, 'SIGKILL');
  const { stdout, stderr } = await stage.cli(['finish', id, '--yes']);
  expect(stdout, stderr).toContain('Left the other panes');
  expect([existsSync(tree), await stage.tmux('list-panes', '-aF', '#{pane_id}')]).toEqual([
    false,
    editor.pane,
  ]);
  await until('its row to go', () => watch.board().agents.every((one) => one.id !== id));
});
