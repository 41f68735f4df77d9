import { execFile, type ExecFileOptions } from 'node:child_process';
import { promisify } from 'node:util';

/**
 * What a program prints, without the last newline. Rejects if it fails. For the programs that tests
 * run thousands of times: execa takes twice the CPU time for each.
 */
export async function outputOf(file: string, args: string[], options: ExecFileOptions) {
  const { stdout } = await promisify(execFile)(file, args, {
    maxBuffer: Infinity,
    ...options,
    encoding: 'utf8',
  });
  return stdout.replace(/\n$/, '');
}
