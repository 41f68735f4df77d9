import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// A folder of main/ imports only from the folders before it.
const LAYERS = [
  'model',
  'platform',
  'hosts',
  'agents',
  'store',
  'tmux',
  'repos',
  'terminals',
  'monitor',
  'alerts',
  'status-line',
  'actions',
  'api',
  'desktop',
  'cli',
];

const NO_ELECTRON = {
  regex: '^electron(-store)?$',
  message: 'Only main/index.ts and main/desktop/ may use Electron.',
};

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

// The depth tells a folder from a file of the same name, such as model/actions.ts.
function layerRule(layer, depth) {
  const forbidden = layer === 'cli' ? ['desktop'] : LAYERS.slice(LAYERS.indexOf(layer) + 1);
  const order = {
    regex: `^(\\.\\./){${depth},}(${forbidden.join('|')})(/|$)`,
    message: `main/${layer}/ may not import this folder; see docs/architecture.md.`,
  };
  return {
    files: [`main/${layer}/${'*/'.repeat(depth - 1)}**`],
    rules: layer === 'desktop' ? forbid(order) : forbid(order, NO_ELECTRON),
  };
}

const layerRules = LAYERS.flatMap((layer) => [1, 2, 3, 4].map((depth) => layerRule(layer, depth)));

const KINDS = readdirSync(new URL('main/agents/kinds', import.meta.url))
  .map((name) => name.replace(/\.ts$/, ''))
  .filter((name) => !['index', 'common', 'generic', 'shell'].includes(name));

// A short id, or one that is also a common word, counts only as a whole string.
const DISTINCT_KINDS = KINDS.filter((id) => id.length > 3 && id !== 'cursor').join('|');
// Text for people, which may give a kind as an example, is told from code by its spaces.
const NAMES_A_KIND = `/^(?!.*\\s)(.*[^a-z])?(${DISTINCT_KINDS})([^a-z]|$)/i`;

const NO_KIND_NAMES = [
  `Literal[value=/^(${KINDS.join('|')})$/]`,
  `Literal[value=${NAMES_A_KIND}]`,
  `Literal[regex.pattern=${NAMES_A_KIND}]`,
  `TemplateElement[value.raw=${NAMES_A_KIND}]`,
  `Identifier[name=/(^|_)(${DISTINCT_KINDS})/i]`,
  `Literal[value=/kinds.(${KINDS.join('|')})$/]`,
].map((selector) => ({
  selector,
  message: 'Only main/agents/kinds/ may name a kind. Add a field to its Definition instead.',
}));

export default defineConfig(
  { ignores: ['dist/', 'release/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  // The type checker knows the globals of each runtime; this rule does not.
  { rules: { 'no-undef': 'off' } },
  {
    files: ['{main,renderer,scripts}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: 'error',
    },
  },
  layerRules,
  {
    files: ['{main,renderer}/**/*.{ts,tsx}'],
    // The other two hold the demo's agents and the default of `actions.defaultKind`.
    ignores: ['main/agents/kinds/**', 'main/api/demo.ts', 'main/model/action-settings.ts'],
    rules: { 'no-restricted-syntax': ['error', ...NO_KIND_NAMES] },
  },
  {
    files: ['renderer/**'],
    rules: forbid(NO_ELECTRON, {
      regex: '^node:|/main/(?!model/)',
      message: 'A page imports only main/model/.',
    }),
  },
);
