// gh and glab need an account, so scripts that print what they would stand in for them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { MergeRequestCache } from '../../main/repos/merge-request-cache';
import { forgesOf } from '../../main/repos/forges';
import { GitTools } from '../../main/repos/git-tools';
import { mainWorktree } from '../../main/repos/worktree';
import { useActionStage } from '../actions/support';

const MINUTE = 60_000;
const PULL = {
  number: 12,
  title: 'Round once',
  url: 'https://example.com/shop/pull/12',
  state: 'OPEN',
  isDraft: false,
  baseRefName: 'main',
  statusCheckRollup: [{ status: 'COMPLETED', conclusion: 'SUCCESS' }, { state: 'SUCCESS' }],
};
const run = (conclusion: string, hour: number) => ({
  ...{ name: 'test', workflowName: 'CI', conclusion },
  startedAt: `2026-01-01T0${hour}:00:00Z`,
});
const printing = (value: object) => `printf %s '${JSON.stringify(value)}'`;
const failing = (words: string) => `echo '${words}' >&2; exit 1`;

async function setUp(remote = 'github') {
  const stage = useActionStage();
  const repo = await stage.repository('shop', 'fix/totals');
  await stage.sh(repo, `git remote add origin git@${remote}.invalid:dev/shop.git`);
  const log = join(stage.dir, 'calls');
  writeFileSync(log, '');
  const place = { tools: new GitTools(localHost(stage.env)), folder: repo, branch: 'fix/totals' };
  const clock = { now: 100 * MINUTE };
  const requests = new MergeRequestCache(join(stage.dir, 'cache.json'), () => clock.now);
  return {
    stage,
    repo,
    clock,
    forge: (name: string, body: string) => stage.tool(name, `#!/bin/sh\necho >> ${log}\n${body}`),
    calls: () => readFileSync(log, 'utf8').length,
    isDue: () => requests.isDue(place),
    async read(branch = place.branch) {
      await requests.refresh({ ...place, branch });
      return requests.known({ ...place, branch });
    },
  };
}

test.each([
  [PULL.statusCheckRollup, 'passed'],
  [[{ status: 'IN_PROGRESS', conclusion: '' }, { state: 'SUCCESS' }], 'running'],
  [[{ conclusion: 'FAILURE' }, { state: 'PENDING' }], 'failed'],
  [[], null],
  [[run('SUCCESS', 2), run('CANCELLED', 1)], 'passed'],
  [[run('SUCCESS', 1), run('FAILURE', 2)], 'failed'],
  [[{ ...run('', 0), startedAt: '0001-01-01T00:00:00Z' }, run('FAILURE', 1)], 'running'],
  [[run('SUCCESS', 2), { ...run('FAILURE', 1), workflowName: 'Release' }], 'failed'],
])('the checks %j are a pipeline that is %s', async (statusCheckRollup, pipeline) => {
  const { forge, read } = await setUp();
  forge('gh', printing({ ...PULL, statusCheckRollup }));
  expect(await read()).toMatchObject({ forge: 'github', number: 12, state: 'open', pipeline });
});

test('a GitLab remote is asked through glab', async () => {
  const { forge, read } = await setUp('gitlab');
  const merge = { iid: 3, title: 'x', web_url: PULL.url, state: 'opened', target_branch: 'dev' };
  forge('glab', printing({ ...merge, draft: true, head_pipeline: { status: 'failed' } }));
  expect(await read()).toMatchObject({
    number: 3,
    state: 'draft',
    base: 'dev',
    pipeline: 'failed',
  });
});

test("of a branch's several merge requests, the open one is shown", async () => {
  const { forge, read } = await setUp('gitlab');
  const merge = (iid: number, state: string) => ({
    iid,
    state,
    title: 'x',
    web_url: PULL.url,
    target_branch: 'dev',
  });
  forge(
    'glab',
    `case "$*" in
      'mr list --all --source-branch=fix/totals --output json') ${printing([merge(9, 'closed'), merge(7, 'opened')])} ;;
      'mr view 7 --output json') ${printing(merge(7, 'opened'))} ;;
      *) ${failing('merge request ID number required. Possible matches:\n\n!9 (fix/totals) by @dev\n!7 (fix/totals) by @dev')} ;;
    esac`,
  );
  expect(await read()).toMatchObject({ number: 7, state: 'open' });
});

test.each([
  ['work:dev/shop.git', ['github', 'gitlab']],
  ['git@work:dev/gitlab-tools.git', ['github', 'gitlab']],
  ['ssh://git@gitlab.example.com:2222/dev/github-mirror', ['gitlab']],
  ['https://github.com/dev/shop', ['github']],
  ['/srv/github/shop', []],
  ['file:///srv/shop', []],
  ['C:/code/shop', []],
])('the remote %s is looked for on %j', (url, forges) => {
  expect(forgesOf(`origin\t${url} (fetch)\norigin\t${url} (push)`)).toEqual(forges);
});

test('variables that force colour do not reach gh', async () => {
  const stage = useActionStage();
  stage.tool('gh', '#!/bin/sh\necho "[$CLICOLOR_FORCE$GH_FORCE_TTY]"');
  const host = localHost({ ...stage.env, CLICOLOR_FORCE: '1', GH_FORCE_TTY: '1' });
  expect(await new GitTools(host).run('gh', stage.dir, [])).toBe('[]');
});

test('no request, nonsense and an address that is not on the web all give nothing', async () => {
  const { forge, read } = await setUp();
  for (const body of [
    failing('no pull requests found'),
    'echo hi',
    printing({ ...PULL, url: 'file:///x' }),
  ]) {
    forge('gh', body);
    expect(await read()).toBeNull();
  }
});

test('errors keep what is known for its branch, and each waits longer', async () => {
  const { forge, read, clock, isDue } = await setUp();
  forge('gh', printing(PULL));
  await read();
  forge('gh', failing('HTTP 502'));
  for (const minutes of [2, 4, 8]) {
    expect(await read()).toMatchObject({ number: 12 });
    clock.now += minutes * MINUTE - 1;
    expect(isDue()).toBe(false);
    clock.now += 1;
    expect(isDue()).toBe(true);
  }
  expect(await read('other')).toBeNull();
});

test('after a rate limit the forge is left alone for a quarter of an hour', async () => {
  const { forge, read, clock, calls } = await setUp();
  forge('gh', failing('API rate limit exceeded'));
  for (const [minutes, expected] of [
    [0, 1],
    [14, 1],
    [2, 2],
  ]) {
    clock.now += minutes * MINUTE;
    await read();
    expect(calls()).toBe(expected);
  }
});

test('watch puts it on the row, and status reads it without asking', async () => {
  const { stage, repo, forge, calls } = await setUp();
  forge('gh', printing(PULL));
  const agent = await stage.agent({}, { cwd: repo });
  expect((await stage.rowOf(agent.pane)).mergeRequest).toBeNull();
  const watch = await stage.watch();
  await expect.poll(() => watch.agentIn(agent).mergeRequest?.number).toBe(12);
  await watch.stop();
  expect((await stage.cli(['status'])).stdout).toContain('[#12 open, passed]');
  expect(calls()).toBe(1);
});

test("in WSL a repository on a Windows drive gets Windows' git, with its paths translated", async () => {
  const stage = useActionStage();
  stage.tool('git.exe', "#!/bin/sh\nprintf 'worktree D:/code/shop\\r\\nHEAD 0\\r\\n'");
  stage.tool('wslpath', '#!/bin/sh\n[ "$*" = "-u D:/code/shop" ] && echo /mnt/d/code/shop');
  const host = localHost({ ...stage.env, WSL_DISTRO_NAME: 'Debian' });
  const tools = GitTools.for(host, '/mnt/d/code/shop', 'auto');
  expect(await mainWorktree(tools, stage.dir)).toBe('/mnt/d/code/shop');
  expect(GitTools.for(host, '/home/dev/shop', 'auto').windows).toBe(false);
  expect(GitTools.for(host, '/mnt/d/code/shop', 'wsl').windows).toBe(false);
});
