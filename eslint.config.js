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
    files: ['renderer/**'],
    rules: forbid(NO_ELECTRON, {
      regex: '^node:|/main/(?!model/)',
      message: 'A page imports only main/model/.',
    }),
  },
);
