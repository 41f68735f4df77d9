// Notices a message that seems to be meant for another agent.

/** An agent, with what a message might call its work. */
export interface Recipient {
  name: string;
  branch: string | null;
  /** Its issue, and its pull or merge request. */
  numbers: number[];
}

const NUMBER = /(?:(?<![\w&])[#!]|\b(?:issues?|pr|mr|pull|merge_requests)[ /]#?)(\d{1,9})\b/gi;
const NUMBER_IN_NAME = /(?:^|\/|\b(?:issue|gh|fix|bug|pr)[-_]?)(\d{1,9})(?=$|[-_/])/i;
/** Any message may name these. */
const SHARED_BRANCH = /^(?:main|master|trunk|dev|develop|development|staging)$/;

/** The issue that a branch or a session is named after, as in `fix/42-totals` or `issue-42`. */
export function numbersIn(name: string | null | undefined): number[] {
  const digits = NUMBER_IN_NAME.exec(name ?? '')?.[1];
  return digits === undefined ? [] : [Number(digits)];
}

/** The question to put to the person, or null if the message names no other agent's work. */
export function wrongRecipientWarning(
  message: string,
  target: Recipient,
  others: Recipient[],
): string | null {
  const numbers = [...message.matchAll(NUMBER)].map(([, digits]) => Number(digits));
  const words = new Set(
    message.match(/[\p{L}\p{N}](?:[\p{L}\p{N}_./-]{0,250}[\p{L}\p{N}])?/gu)?.map(withoutRemote),
  );
  for (const { name, branch, numbers: theirs } of others) {
    const number = theirs.find((one) => numbers.includes(one) && !target.numbers.includes(one));
    const namesBranch =
      branch !== null &&
      branch !== target.branch &&
      !SHARED_BRANCH.test(branch) &&
      words.has(branch);
    const named = number === undefined ? namesBranch && `the branch ${branch}` : `#${number}`;
    if (named) return `The message names ${named}, which ${name} is on, not ${target.name}.`;
  }
  return null;
}

function withoutRemote(word: string): string {
  return word.replace(/^(?:origin|upstream)\//, '');
}
