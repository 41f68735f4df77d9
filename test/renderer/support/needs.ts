// One need of each form, and what the main process would reply about them.
import { optionsOf } from '../../../main/model/options';
import { agent, ago, question } from './views';

/** A blocked agent whose records give the request's body. */
export function asking(path: string, body, labels: string[], changes = {}) {
  const type = { plan: 'plan', questions: 'question' }[body.form] ?? 'permission';
  const asked = {
    ...question(path),
    id: `q-${path}`,
    type,
    body,
    options: optionsOf(type, labels),
  };
  return agent(path, { state: 'blocked', question: asked, ...changes });
}

const choice = (label: string, description: string | null = null) => ({ label, description });

export const STORAGE = {
  question: 'How should prices be stored?',
  multiple: false,
  options: [
    choice('Integer cents', 'Exact, and simple to add up'),
    choice('Decimal strings', 'Any number of places'),
    choice('Keep floats'),
  ],
};
export const CURRENCIES = {
  question: 'Which currencies do you need?',
  multiple: true,
  options: [choice('Euro'), choice('Pound'), choice('Yen', 'It has no cents')],
};

const DIFF = `@@ -12,4 +12,5 @@ export function verify(token: string) {
   const claims = decode(token);
-  if (claims.exp < Date.now()) return null;
+  const expiresAt = claims.exp * 1000;
+  if (expiresAt < Date.now()) return null;
   return claims;
`;
const PLAN = `# Retry failed webhooks

1. Add a \`deliveries\` table with the number of attempts.
2. Retry with **exponential backoff**, five times at most.
3. Show failed deliveries on the admin page.

| Attempt | Wait |
|---|--:|
| 2 | 1 min |
| 5 | 2 h |

It follows [the provider's advice](https://example.test/webhooks).
`;

export const NEEDS = [
  asking(
    'shop/checkout',
    {
      form: 'command',
      command: 'npm run migrate -- --env staging &&\n  npm run seed -- --only prices',
      cwd: '/home/dev/git/shop',
      description: 'Run the database migration, and load the new prices',
    },
    ['Yes', 'Yes, and don’t ask again for: npm run *', 'Yes, and switch to auto mode', 'No'],
    { since: ago(1080), context: { used: 152_000, limit: null } },
  ),
  asking(
    'api/auth',
    { form: 'edit', files: [{ path: 'src/token.ts', diff: DIFF }] },
    ['Yes', 'No'],
    {
      kind: 'codex',
      since: ago(540),
    },
  ),
  asking('api/webhooks', { form: 'plan', markdown: PLAN }, [
    'Yes, and use auto mode',
    'Yes, manually approve edits',
    'Tell Claude what to change',
  ]),
  asking('api/billing', { form: 'questions', questions: [STORAGE, CURRENCIES] }, [], {
    since: ago(200),
  }),
  asking(
    'site/issues',
    {
      form: 'tool',
      name: 'tracker: create_issue',
      input: JSON.stringify({ title: 'Broken footer link', labels: ['bug'] }, null, 2),
    },
    ['Yes', 'No'],
    { since: ago(95), place: 'editor', tmux: null },
  ),
  agent('api/export', { kind: 'codex', state: 'error', reason: 'Usage limit reached' }),
  agent('shop/docs', {
    state: 'done',
    since: ago(720),
    summary: 'I rewrote the guide to refunds.',
    repository: '/home/dev/git/shop-main',
  }),
  agent('site/blog', { state: 'done', since: ago(180), summary: 'The feed validates now.' }),
];

export const REPLY = {
  complete: true,
  text: `I rewrote the **guide to refunds**:

- Partial refunds have a section of their own.
- The examples use \`refund.create()\`, and all of them run.

The old page on chargebacks repeats half of it. Shall I merge the two?`,
};

export const CHANGES = {
  base: 'abc',
  root: '/home/dev/git/shop',
  sharedWith: [],
  files: [
    { path: 'src/token.ts', status: 'modified', added: 2, removed: 1 },
    { path: 'docs/refunds.md', status: 'modified', added: 58, removed: 31 },
    { path: 'docs/partial-refunds.md', status: 'added', added: 44, removed: 0 },
    { path: 'docs/flow.png', status: 'deleted', added: null, removed: null },
  ],
};
export const FILE_DIFF = { patch: DIFF, omitted: null };

const none = { count: 0, first: [] };
export const FINISH_PLAN = {
  worktree: '/home/dev/git/shop',
  branch: 'docs/refunds',
  target: 'main',
  uncommitted: none,
  unmerged: { count: 1, first: ['1a2b3c4 Rewrite the guide to refunds'] },
  unpushed: none,
  ignored: { count: 2, first: ['.env', 'node_modules/'] },
  steps: ['End the agent.', 'Merge docs/refunds into main.', 'Remove the worktree.'],
  isAtWork: false,
  refusals: [],
  basis: 'b1',
};
