// Reads issues and pull or merge requests from a forge (GitHub or GitLab), through gh and glab.
import * as z from 'zod';
import type { MergeRequest } from '../model/merge-request';
import { messageOf } from '../model/wording';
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
const checkSchema = z.object({ conclusion: z.string().nullish(), state: z.string().nullish() });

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

/** Which forges to ask, judging by the repository's remotes. A self-hosted server may be either. */
export function forgesOf(remotes: string): Forge[] {
  const all: Forge[] = ['github', 'gitlab'];
  const named = all.filter((forge) => remotes.includes(forge));
  return named.length > 0 || !/:\/\/|@/.test(remotes) ? named : all;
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
  const checks = (pull.statusCheckRollup ?? []).map((one) => one.conclusion || one.state || '');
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

async function readMerge(tools: GitTools, folder: string): Promise<MergeRequest> {
  const args = ['mr', 'view', '--output', 'json'];
  const merge = parse('glab', mergeSchema, await tools.run('glab', folder, args));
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
