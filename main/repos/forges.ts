// Reads issues and pull or merge requests from a forge (GitHub or GitLab), through gh and glab.
import * as z from 'zod';
import type { MergeRequest } from '../model/merge-request';
import { messageOf } from '../model/wording';
import { currentBranch } from './branches';
import type { GitTools } from './git-tools';

export type Forge = MergeRequest['forge'];

export const FORGE_TOOLS = { github: 'gh', gitlab: 'glab' } as const;

const webUrl = z.url({ protocol: /^https?$/ });

const issueSchema = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string().nullish(),
  labels: z.array(z.object({ name: z.string() })).default([]),
});

export type Issue = z.infer<typeof issueSchema>;

/** A check run has a status and then a conclusion; a commit status has only a state. */
const checkSchema = z.object({
  conclusion: z.string().nullish(),
  state: z.string().nullish(),
  name: z.string().nullish(),
  workflowName: z.string().nullish(),
  /** The name of a commit status. */
  context: z.string().nullish(),
  startedAt: z.string().nullish(),
});

type Check = z.infer<typeof checkSchema>;

const pullSchema = z.object({
  number: z.number(),
  title: z.string(),
  url: webUrl,
  state: z.string(),
  isDraft: z.boolean(),
  baseRefName: z.string(),
  statusCheckRollup: z.array(checkSchema).nullish(),
});

const mergeSchema = z.object({
  iid: z.number(),
  title: z.string(),
  web_url: webUrl,
  state: z.string(),
  draft: z.boolean().default(false),
  target_branch: z.string(),
  head_pipeline: z.object({ status: z.string() }).nullish(),
});

const mergeListSchema = z.array(mergeSchema.pick({ iid: true, state: true }));

/** glab asks for a number, and lists the branch's requests as `!12 (branch) by @name`. */
const SEVERAL_REQUESTS = /number required|!\d+ \(/i;
/** In `https://host/…`, or in `host:path` as ssh takes it. A single letter is a Windows drive. */
const REMOTE_HOST = /\t(?!file:)(?:[\w+]+:\/\/)?(?:[^\s/@]+@)?([^\s/:]{2,})(?::|(?<=:\/\/\S+)\/)/g;
const NO_REQUEST = /no (?:open )?(?:pull|merge) requests? (?:found|available)/i;
const FAILED = /^(?:failure|failed|error|timed_out|cancell?ed|action_required|startup_failure)$/i;
const PASSED = /^(?:success|neutral|skipped|stale|manual)$/i;

function parse<Value>(tool: string, schema: z.ZodType<Value>, text: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw new Error(`${tool} gave an answer that Panelight cannot read.`, { cause });
  }
}

export async function readIssue(tools: GitTools, folder: string, number: number): Promise<Issue> {
  const args = ['issue', 'view', String(number), '--json', 'number,title,body,labels'];
  return parse('gh', issueSchema, await tools.run('gh', folder, args));
}

/** Which forges to ask, judging by the repository's remotes. A self-hosted server or an ssh alias may be either. */
export function forgesOf(remotes: string): Forge[] {
  const all: Forge[] = ['github', 'gitlab'];
  const hosts = [...remotes.matchAll(REMOTE_HOST)].map(([, host = '']) => host.toLowerCase());
  const namedBy = (host: string): Forge[] => all.filter((forge) => host.includes(forge));
  const hasUnnamed = hosts.some((host) => namedBy(host).length === 0);
  return [...new Set([...hosts.flatMap(namedBy), ...(hasUnnamed ? all : [])])];
}

/** The pull or merge request of the branch that is checked out in `folder`, or null. */
export async function readRequest(
  tools: GitTools,
  folder: string,
  forge: Forge,
): Promise<MergeRequest | null> {
  try {
    return await (forge === 'github' ? readPull(tools, folder) : readMerge(tools, folder));
  } catch (error) {
    if (NO_REQUEST.test(messageOf(error))) return null;
    throw error;
  }
}

async function readPull(tools: GitTools, folder: string): Promise<MergeRequest> {
  const args = ['pr', 'view', '--json', Object.keys(pullSchema.shape).join(',')];
  const pull = parse('gh', pullSchema, await tools.run('gh', folder, args));
  const checks = latestRuns(pull.statusCheckRollup ?? []).map(
    (one) => one.conclusion || one.state || '',
  );
  return {
    forge: 'github',
    number: pull.number,
    title: pull.title,
    url: pull.url,
    state: stateOf(pull.state, pull.isDraft),
    base: pull.baseRefName,
    pipeline: pipelineOf(checks),
  };
}

/** GitHub also lists the runs of a check that a later run has replaced. */
function latestRuns(checks: Check[]): Check[] {
  // A run that is still queued has no start, or the year 1, and is the newest.
  const startOf = ({ startedAt, conclusion, state }: Check): number =>
    conclusion || state ? Date.parse(startedAt ?? '') || 0 : Number.MAX_SAFE_INTEGER;
  const oldestFirst = [...checks].sort((a, b) => startOf(a) - startOf(b));
  const keyOf = (check: Check): unknown =>
    check.name || check.context
      ? JSON.stringify([check.workflowName, check.name, check.context])
      : check;
  return [...new Map(oldestFirst.map((check) => [keyOf(check), check])).values()];
}

/** Of a branch's several requests, the newest open one, or else the newest. */
async function chooseMerge(tools: GitTools, folder: string): Promise<number> {
  const branch = `--source-branch=${await currentBranch(tools, folder)}`;
  const listed = await tools.run('glab', folder, [
    'mr',
    'list',
    '--all',
    branch,
    '--output',
    'json',
  ]);
  const all = parse('glab', mergeListSchema.min(1), listed);
  const open = all.filter(({ state }) => state === 'opened');
  return Math.max(...(open.length > 0 ? open : all).map(({ iid }) => iid));
}

async function readMerge(tools: GitTools, folder: string): Promise<MergeRequest> {
  const view = (...which: string[]): Promise<string> =>
    tools.run('glab', folder, ['mr', 'view', ...which, '--output', 'json']);
  const text = await view().catch(async (error: unknown) => {
    if (!SEVERAL_REQUESTS.test(messageOf(error))) throw error;
    return view(String(await chooseMerge(tools, folder)));
  });
  const merge = parse('glab', mergeSchema, text);
  return {
    forge: 'gitlab',
    number: merge.iid,
    title: merge.title,
    url: merge.web_url,
    state: stateOf(merge.state, merge.draft),
    base: merge.target_branch,
    pipeline: pipelineOf(merge.head_pipeline ? [merge.head_pipeline.status] : []),
  };
}

function stateOf(word: string, isDraft: boolean): MergeRequest['state'] {
  const state = word.toLowerCase();
  if (state === 'merged' || state === 'closed') return state;
  return isDraft ? 'draft' : 'open';
}

function pipelineOf(checks: string[]): MergeRequest['pipeline'] {
  if (checks.length === 0) return null;
  if (checks.some((check) => FAILED.test(check))) return 'failed';
  return checks.every((check) => PASSED.test(check)) ? 'passed' : 'running';
}
