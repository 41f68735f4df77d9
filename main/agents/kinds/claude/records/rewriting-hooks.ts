// Finds the PreToolUse hooks that are set up for a session. Such a hook can change a call's input,
// and the transcript keeps the input as it was before.
import { posix } from 'node:path';
import type { Files } from '../../../../hosts/host';
import { fields, items, parse, text } from '../../../records/json-fields';
import { readWhole } from '../../../records/json-file-cache';

const EVENT = 'PreToolUse';
const MANAGED_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];
const TOOL_LIST = /^[\w-]+(?: *[|,] *[\w-]+)*$/;
/** Agents and commands can be sorted into folders, and a link can make those endless. */
const MAX_DEPTH = 4;
const FRONT_MATTER = /^\uFEFF?---[^]*?\n---/;

export interface Session {
  /** Claude Code's own folder. */
  folder: string;
  cwd: string;
  args: string[];
}

export async function mayRewrite(files: Files, session: Session, tool: string): Promise<boolean> {
  const { folder, cwd, args } = session;
  // A plugin from an address, or an agent from the command line, is in no file that can be read.
  if (valuesOf(args, '--plugin-url').length > 0) return true;
  if (valuesOf(args, '--agents').some((json) => json.includes(EVENT))) return true;

  const given = valuesOf(args, '--settings');
  if (given.some((json) => json.trim().startsWith('{') && hooksTool(json, tool))) return true;
  const homes = [folder, ...ancestorsOf(cwd).map((parent) => posix.join(parent, '.claude'))];
  const plugins = await pluginFolders(files, session);
  const settings = [
    ...given.filter((one) => !one.trim().startsWith('{')).map((one) => posix.resolve(cwd, one)),
    ...homes.flatMap((home) => [`${home}/settings.json`, `${home}/settings.local.json`]),
    `${folder}/remote-settings.json`,
    ...(await gather(MANAGED_FOLDERS, (managed) => managedFiles(files, managed))),
    ...(await gather(plugins, (plugin) => pluginFiles(files, plugin))),
  ];
  const added = valuesOf(args, '--add-dir').map((path) => posix.resolve(cwd, path, '.claude'));
  const definitions = await gather([...homes, ...added, ...plugins], (home) =>
    definitionFiles(files, home),
  );
  const found = await Promise.all([
    ...settings.map(async (path) => hooksTool(await readWhole(files, path), tool)),
    ...definitions.map(async (path) =>
      FRONT_MATTER.exec((await readWhole(files, path)) ?? '')?.[0].includes(EVENT),
    ),
  ]);
  return found.includes(true);
}

/** What cannot be read, and a matcher that is a pattern, are taken to apply. */
function hooksTool(json: string | null, tool: string): boolean {
  if (!json?.includes(EVENT)) return json === null;
  const entries = fields(parse(json).hooks)[EVENT];
  if (!Array.isArray(entries)) return true;
  return items(entries).some(({ matcher }) => {
    const list = text(matcher) ?? '*';
    return !TOOL_LIST.test(list) || list.split(/ *[|,] */).some((name) => tool.includes(name));
  });
}

async function managedFiles(files: Files, folder: string): Promise<string[]> {
  const parts = await pathsIn(files, `${folder}/managed-settings.d`);
  return [`${folder}/managed-settings.json`, ...parts.filter((path) => path.endsWith('.json'))];
}

/** Also those that are switched off, since several files have a say in that. */
async function pluginFolders(files: Files, { folder, cwd, args }: Session): Promise<string[]> {
  const installed = parse(await readWhole(files, `${folder}/plugins/installed_plugins.json`));
  const paths = items(Object.values(fields(installed.plugins)).flat()).flatMap(
    ({ installPath }) => text(installPath) ?? [],
  );
  return [...paths, ...valuesOf(args, '--plugin-dir').map((path) => posix.resolve(cwd, path))];
}

/** A plugin's manifest can hold its hooks, or name the files that do. */
async function pluginFiles(files: Files, plugin: string): Promise<string[]> {
  // An archive cannot be looked into, and its path is then no folder.
  if ((await files.stat(plugin))?.isFolder === false) return [posix.dirname(plugin)];
  const manifest = `${plugin}/.claude-plugin/plugin.json`;
  const named = [parse(await readWhole(files, manifest)).hooks]
    .flat()
    .flatMap((one) => text(one) ?? []);
  return [manifest, ...['hooks/hooks.json', ...named].map((path) => posix.resolve(plugin, path))];
}

/** Agents, commands and skills can have hooks in their front matter. */
async function definitionFiles(files: Files, home: string): Promise<string[]> {
  if ((await files.stat(home))?.isFolder !== true) return [];
  const pages = await gather(['agents', 'commands'], (name) => pagesIn(files, `${home}/${name}`));
  const skills = await pathsIn(files, `${home}/skills`);
  return [...pages, ...skills.map((path) => `${path}/SKILL.md`)];
}

async function pagesIn(files: Files, folder: string, depth = MAX_DEPTH): Promise<string[]> {
  return gather(await pathsIn(files, folder), async (path) => {
    if (path.endsWith('.md')) return [path];
    return depth > 0 && (await files.stat(path))?.isFolder ? pagesIn(files, path, depth - 1) : [];
  });
}

async function pathsIn(files: Files, folder: string): Promise<string[]> {
  return (await files.list(folder)).map((name) => `${folder}/${name}`);
}

async function gather(from: string[], find: (one: string) => Promise<string[]>): Promise<string[]> {
  return (await Promise.all(from.map(find))).flat();
}

function ancestorsOf(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

export function valuesOf(args: string[], flag: string): string[] {
  return args.flatMap((arg, at) => {
    if (arg === flag) return args[at + 1] ?? [];
    return arg.startsWith(`${flag}=`) ? arg.slice(flag.length + 1) : [];
  });
}
