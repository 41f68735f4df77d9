// Loads a bundle with the bytecode that the build made for it, which saves a command half of
// its time. V8 ignores bytecode from another version of Node, and compiles the source as usual.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

type Bundle = (module: object, require: NodeJS.Require, importPackage: Import, url: string) => void;
type Import = (name: string) => Promise<unknown>;

/** `importPackage` stands in for `import()`, which a `Script` cannot use without a warning. */
export function loadPrecompiled(file: string, importPackage: Import): unknown {
  const cachedData = readFileSync(`${file}.bytecode`);
  const script = new Script(readFileSync(file, 'utf8'), { filename: file, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as Bundle)(
    module,
    createRequire(file),
    importPackage,
    pathToFileURL(file).href,
  );
  return module.exports;
}
