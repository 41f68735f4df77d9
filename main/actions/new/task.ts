// Turns an issue or a prompt into a session name, a branch name and the agent's first message.
import { shortHash } from '../../monitor/short-hash';
import type { Issue } from '../../repos/forges';
import { cleanMessage } from '../send/message';

export interface Task {
  slug: string;
  branch: string;
  issue: number | null;
  message: string;
}

export interface TaskOptions {
  /** In place of the name that is made from the task. */
  name?: string | undefined;
  /** The agent has no branch of its own, so it is not asked to commit. */
  here?: boolean | undefined;
}

/** It must suit a folder, a branch and a tmux session alike. */
const NAME = /^[\p{L}\d][\p{L}\p{M}\w-]{0,59}$/u;
const SLUG_LENGTH = 40;
const BODY_LENGTH = 3000;
const CUT = 'The issue is cut short here. Read all of it with:';
const CLOSING = 'Test your changes, and commit them on this branch.';
const WINDOWS_TOOLS = 'This checkout belongs to Windows: use git.exe and the other .exe tools.';

export function issueNumber(task: string): number | null {
  const digits = /^\s*#?(\d{1,9})\s*$/.exec(task)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** Null for a title with no Latin letters. */
function slugOf(title: string): string | null {
  const slug = title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, SLUG_LENGTH)
    .replace(/-$/, '');
  return /[a-z]/.test(slug) ? slug : null;
}

export function taskOfIssue(
  { number, title, body, labels }: Issue,
  windows: boolean,
  options: TaskOptions = {},
): Task {
  const has = (label: RegExp): boolean => labels.some(({ name }) => label.test(name));
  const isFeature = has(/\b(?:feature|enhancement)/i) && !has(/\b(?:bug|crash)/i);
  const letters = [...(body ?? '')];
  const rest = letters.length > BODY_LENGTH ? `\n\n${CUT} gh issue view ${number}` : '';
  const text = letters.slice(0, BODY_LENGTH).join('') + rest;
  // Control characters are dropped rather than refused, as the user cannot fix another's issue.
  const issue = `Resolve GitHub issue #${number}: ${title}\n\n${text}`.replace(
    /(?![\t\n\r])\p{Cc}/gu,
    '',
  );
  return taskOf(slugOf(title) ?? `issue-${number}`, isFeature, number, issue.trim(), {
    ...options,
    windows,
  });
}

export function taskOfPrompt(prompt: string, windows: boolean, options: TaskOptions = {}): Task {
  const text = cleanMessage(prompt);
  const isFeature = /\b(?:features?|add(?:s|ed|ing)?)\b/i.test(text);
  return taskOf(slugOf(text) ?? `task-${shortHash(text)}`, isFeature, null, text, {
    ...options,
    windows,
  });
}

function taskOf(
  suggested: string,
  isFeature: boolean,
  issue: number | null,
  text: string,
  { name: slug = suggested, here, windows }: TaskOptions & { windows: boolean },
): Task {
  if (!NAME.test(slug)) {
    throw new Error(
      'A name has up to 60 letters, digits, - and _, and starts with a letter or digit.',
    );
  }
  const closing = [!here && CLOSING, windows && WINDOWS_TOOLS].filter(Boolean).join(' ');
  const message = cleanMessage(closing === '' ? text : `${text}\n\n${closing}`);
  return { slug, branch: `${isFeature ? 'feature' : 'fix'}/${slug}`, issue, message };
}
