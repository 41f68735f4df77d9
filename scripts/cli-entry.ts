// Builds dist/cli.js, so that `status` starts quickly. It is CommonJS, which Node loads faster, and
// holds only what asks the owner. What reads the board where no owner answers is precompiled.
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import type { BuildOptions, Plugin } from 'esbuild';

export interface Output {
  path: string;
  contents: Uint8Array;
}

type Bundler = (options: BuildOptions) => Promise<Output[]>;

const AS_ONE_FILE = { format: 'cjs', minify: true } as const;

export async function cliEntry(bundle: Bundler): Promise<Output[]> {
  const [board] = await bundle({ ...AS_ONE_FILE, entryPoints: ['./main/api/read-board.ts'] });
  if (board === undefined) throw new Error('read-board.ts gave no bundle.');
  const code = Buffer.from(board.contents)
    .toString()
    .replaceAll(/\bimport(?=\("[^"]+"\))/g, 'importPackage');
  const source = `(function (module, require, importPackage) {${code}\n})`;
  // V8 checks only the length of the source, so the hash keeps each bytecode with its own.
  const name = `chunk-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.txt`;
  const dist = dirname(board.path);
  const path = join(dist, name);
  const entry = await bundle({
    ...AS_ONE_FILE,
    entryPoints: { cli: './main/cli/index.ts' },
    banner: { js: '#!/usr/bin/env node' },
    plugins: [apart(name)],
  });
  return [
    { path, contents: Buffer.from(source) },
    { path: `${path}.bytecode`, contents: bytecodeOf(source) },
    { path: join(dist, 'package.json'), contents: Buffer.from('{ "type": "commonjs" }\n') },
    ...entry,
  ];
}

function bytecodeOf(source: string): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/** Leaves the other commands, and the board's reader, in files of their own. */
function apart(file: string): Plugin {
  const contents = `
    import { loadPrecompiled } from '../cli/precompiled';
    export const { readBoard } = loadPrecompiled(__dirname + '/${file}', (name) => import(name));`;
  return {
    name: 'apart',
    setup(builder) {
      builder.onLoad({ filter: /read-board\.ts$/ }, () => ({ contents }));
      builder.onResolve({ filter: /^\.\/program$/ }, () => ({
        path: './program.mjs',
        external: true,
      }));
    },
  };
}
