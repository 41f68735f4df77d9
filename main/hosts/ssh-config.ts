import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';

const MAX_INCLUDE_DEPTH = 4;

/** The hosts that `~/.ssh/config` and the files that it includes name without wildcards. */
export async function knownHosts(home: string): Promise<string[]> {
  return [...new Set(await hostsIn(join(home, '.ssh/config'), home, 0))];
}

async function hostsIn(file: string, home: string, depth: number): Promise<string[]> {
  const text = new TextDecoder().decode(await readFile(file).catch(() => undefined));
  const hosts: string[] = [];
  for (const [, keyword = '', rest = ''] of text.matchAll(/^\s*(host|include)[ \t=]+(.*)/gim)) {
    const words = [...rest.replace(/(^|\s)#.*/, '').matchAll(/"([^"]*)"|\S+/g)].map(
      ([word, quoted]) => quoted ?? word,
    );
    if (keyword.toLowerCase() === 'host') {
      hosts.push(...words.filter((word) => !/[*?!]/.test(word)));
    } else if (depth < MAX_INCLUDE_DEPTH) {
      for (const word of words) {
        const pattern = resolve(home, '.ssh', word.replace(/^~\//, `${home}/`));
        for (const included of await filesMatching(pattern)) {
          hosts.push(...(await hostsIn(included, home, depth + 1)));
        }
      }
    }
  }
  return hosts;
}

/** With wildcards in the last part only. */
async function filesMatching(pattern: string): Promise<string[]> {
  const source = basename(pattern).replace(/\W/g, (sign) =>
    sign === '*' ? '.*' : sign === '?' ? '.' : `\\${sign}`,
  );
  const names = await readdir(dirname(pattern)).catch(() => []);
  const matching = names.filter((name) => new RegExp(`^${source}$`).test(name));
  return matching.sort().map((name) => join(dirname(pattern), name));
}
