// The rules for Claude Code's list of background jobs.
import type { Condition, Rule } from '../../../model/definition';
import { KEY, r } from '../common';

const AGENT_VIEW: Condition = {
  region: 'screen',
  pattern: r`^[─╰]─.*\n {2}${KEY} to (?:open|return|create)(?: ·.*)?(?:\n[ ].*)?\z`,
};
const jobUnder = (heading: string): string => r`^ {2}${heading}\n(?:.+\n)*?(?:❯|[ ])[ ][^\s\w][ ]`;

export const AGENT_VIEW_RULES: Rule[] = [
  // The agent view lists jobs under headings. A job that has only finished also "needs input".
  {
    id: 'job-dialog',
    state: 'blocked',
    region: 'screen',
    pattern: r`${jobUnder('Needs input')}.*? {2}(?<reason>(?:approve|answer:)[ ].*?)(?: {2,}\S+)?$`,
    and: [AGENT_VIEW],
    guess: true,
  },
  {
    id: 'job-working',
    state: 'working',
    region: 'screen',
    pattern: jobUnder('Working'),
    and: [AGENT_VIEW],
  },
  { id: 'agent-view', state: 'idle', ...AGENT_VIEW },
];
