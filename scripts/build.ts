// Builds dist/. Files are replaced one by one, and only when they differ, so an app or a test
// that is running from dist/ is not disturbed. `--prune` also removes what earlier builds left.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFile } from 'atomically';
import { build, type BuildOptions } from 'esbuild';
import { dependencies } from '../package.json';
import { cliEntry, type Output } from './cli-entry';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const DIST = join(ROOT, 'dist');
const PAGES = ['popover', 'preferences'];
// Every command needs these, and Node takes twice as long to load them as many files.
const INLINED = ['atomically', 'commander', 'env-paths', 'fast-string-width', 'zod'];
const FOR_NODE = {
  platform: 'node',
  target: 'node20.19',
  external: ['electron', ...Object.keys(dependencies).filter((name) => !INLINED.includes(name))],
} satisfies BuildOptions;
const ICON_SOURCES = ['scripts/icons.ts', 'main/model/states.ts', 'main/model/tray-icon.ts'];

async function bundle(options: BuildOptions): Promise<Output[]> {
  const common = { absWorkingDir: ROOT, outdir: DIST, bundle: true, logLevel: 'warning' } as const;
  return (await build({ ...common, ...options, write: false })).outputFiles;
}

/** Chunks sit beside the entries, since code finds its resources from `import.meta.url`. */
function app(): Promise<Output[]> {
  return bundle({
    entryPoints: { main: './main/index.ts' },
    ...FOR_NODE,
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    // For jsonc-parser, which is loaded with `require`.
    banner: {
      js: "import { createRequire as toRequire } from 'node:module'; const require = toRequire(import.meta.url);",
    },
    splitting: true,
    chunkNames: 'chunk-[hash]',
  });
}

/** A sandboxed preload can be neither a module nor more than one file. */
function preload(): Promise<Output[]> {
  return bundle({
    entryPoints: { preload: './main/desktop/preload.ts' },
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['electron'],
  });
}

function page(name: string): Promise<Output[]> {
  return bundle({
    entryPoints: [`./renderer/${name}/index.tsx`, `./renderer/${name}/index.html`],
    outdir: join(DIST, 'renderer', name),
    loader: { '.html': 'copy' },
    target: 'chrome140',
    // The popover loads its Markdown parser only when it has Markdown to show.
    ...(name === 'popover' && { format: 'esm', splitting: true, chunkNames: 'chunk-[hash]' }),
    minify: true,
  });
}

/** Drawing the icons takes seconds, so each version of their sources is drawn once. */
async function icons(): Promise<Output[]> {
  const hash = createHash('sha256');
  const drawings = await filesIn(join(ROOT, 'assets/icons'));
  for (const file of [...ICON_SOURCES.map((source) => join(ROOT, source)), ...drawings]) {
    hash.update(relative(ROOT, file)).update(await readFile(file));
  }
  const cache = join(ROOT, 'node_modules/.cache/panelight-icons');
  const drawn = join(cache, hash.digest('hex').slice(0, 16));
  if (!existsSync(drawn)) {
    await mkdir(cache, { recursive: true });
    const scratch = await mkdtemp(`${drawn}-`);
    await (await import('./icons')).buildIcons(scratch);
    await rename(scratch, drawn).catch((error: unknown) => {
      const anotherBuildFinishedFirst = existsSync(drawn);
      if (!anotherBuildFinishedFirst) throw error;
    });
  }
  return copy(drawn, 'icons');
}

async function copy(folder: string, name: string): Promise<Output[]> {
  const outputs: Output[] = [];
  for (const file of await filesIn(folder)) {
    outputs.push({
      path: join(DIST, name, relative(folder, file)),
      contents: await readFile(file),
    });
  }
  return outputs;
}

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => join(file.parentPath, file.name)).sort();
}

async function publish(outputs: Output[]): Promise<Output[]> {
  // Chunks first: an entry must never name one that is not there yet.
  const isChunk = ({ path }: Output): number => Number(path.startsWith(join(DIST, 'chunk-')));
  for (const { path, contents } of outputs.toSorted((a, b) => isChunk(b) - isChunk(a))) {
    const current = await readFile(path).catch(() => null);
    if (current?.equals(contents)) continue;
    const mode = path === join(DIST, 'cli.js') ? 0o755 : 0o644;
    await writeFile(path, contents, { mode, fsync: false });
  }
  return outputs;
}

async function prune(outputs: Output[]): Promise<void> {
  const current = new Set(outputs.map(({ path }) => path));
  for (const file of await filesIn(DIST)) if (!current.has(file)) await rm(file);
}

const parts = [
  app(),
  cliEntry((options) => bundle({ ...FOR_NODE, ...options })),
  preload(),
  ...PAGES.map(page),
  icons(),
  copy(join(ROOT, 'assets/demo'), 'demo'),
];
const results = await Promise.allSettled(parts.map((part) => part.then(publish)));
const failures = results.filter((result) => result.status === 'rejected');
for (const { reason } of failures) console.error((reason as Error).message);

if (failures.length > 0) process.exitCode = 1;
else if (process.argv.includes('--prune')) await prune((await Promise.all(parts)).flat());
