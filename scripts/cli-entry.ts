// Builds dist/cli.js, so that commands start quickly. It is CommonJS, which Node loads faster, and
// holds only what `status` needs to ask the owner. The rest is precompiled, in two files: what reads
// the board where no owner answers, and all the other commands.
import { createHash } from 'node:crypto';
import { basename, dirname, join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import type { BuildOptions, Plugin } from 'esbuild';

export interface Output {
  path: string;
  contents: Uint8Array;
}

type Bundler = (options: BuildOptions) => Promise<Output[]>;

interface Precompiled {
  module: string;
  exported: string;
  source: Output;
  bytecode: Output;
}

const AS_ONE_FILE = { format: 'cjs', minify: true } as const;
// The commands' other packages are inlined. Node 22 before 22.12 cannot require an ES module.
const LOADED_ON_DEMAND = [
  '@electron/get',
  'chrono-node',
  'jsonc-parser',
  'node-notifier',
  'ws',
  'zip-lib',
];

export async function cliEntry(bundle: Bundler): Promise<Output[]> {
  const parts = await Promise.all([
    precompile(bundle, 'main/api/read-board.ts', 'readBoard'),
    precompile(
      (options) => bundle({ ...options, external: LOADED_ON_DEMAND }),
      'main/cli/program.ts',
      'runProgram',
    ),
  ]);
  const entry = await bundle({
    ...AS_ONE_FILE,
    entryPoints: { cli: './main/cli/index.ts' },
    banner: { js: '#!/usr/bin/env node' },
    plugins: parts.map(loadedWhenUsed),
  });
  const manifest = join(dirname(parts[0].source.path), 'package.json');
  return [
    ...parts.flatMap(({ source, bytecode }) => [source, bytecode]),
    { path: manifest, contents: Buffer.from('{ "type": "commonjs" }\n') },
    ...entry,
  ];
}

async function precompile(bundle: Bundler, module: string, exported: string): Promise<Precompiled> {
  const define = { 'import.meta.url': 'moduleUrl' };
  const [output] = await bundle({ ...AS_ONE_FILE, entryPoints: [`./${module}`], define });
  if (output === undefined) throw new Error(`${module} gave no bundle.`);
  const code = Buffer.from(output.contents)
    .toString()
    .replaceAll(/\bimport(?=\("[^"]+"\))/g, 'importPackage');
  const source = `(function (module, require, importPackage, moduleUrl) {${code}\n})`;
  // V8 checks only the length of the source, so the hash keeps each bytecode with its own.
  const name = `chunk-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.txt`;
  const path = join(dirname(output.path), name);
  return {
    module,
    exported,
    source: { path, contents: Buffer.from(source) },
    bytecode: { path: `${path}.bytecode`, contents: bytecodeOf(source) },
  };
}

function bytecodeOf(source: string): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/** Replaces the module with one that loads its precompiled file. */
function loadedWhenUsed({ module, exported, source }: Precompiled): Plugin {
  const contents = `
    import { loadPrecompiled } from '../cli/precompiled';
    const file = __dirname + '/${basename(source.path)}';
    export const { ${exported} } = loadPrecompiled(file, (name) => import(name));`;
  return {
    name: module,
    setup(builder) {
      const file = resolve(builder.initialOptions.absWorkingDir ?? '', module);
      builder.onLoad({ filter: /\.ts$/ }, ({ path }) => (path === file ? { contents } : null));
    },
  };
}
