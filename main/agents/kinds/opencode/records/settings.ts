// What opencode's settings and its list of models say about one agent.
import { count, fields, parse } from '../../../records/json-fields';
import { anyMentions, foldersUpFrom } from '../../../records/mentions';
import type { AgentStart } from '../../../records/reader';

const MAX_MODELS_BYTES = 32 * 2 ** 20;
const PLUGINS = /"plugins?"/;

export class Settings {
  private readonly limits = new Map<string, number | null>();
  private readonly folders: string[];
  private hasInlinePlugins: boolean | null = null;

  constructor(
    private readonly start: AgentStart,
    cwd: string,
  ) {
    const { XDG_CONFIG_HOME, OPENCODE_CONFIG_DIR, HOME } = start.env;
    this.folders = [
      `${XDG_CONFIG_HOME ?? `${HOME}/.config`}/opencode`,
      OPENCODE_CONFIG_DIR ?? `${HOME}/.opencode`,
      ...foldersUpFrom(cwd).map((folder) => `${folder}/.opencode`),
    ];
  }

  /** A plugin can rewrite a call after it has been recorded. */
  async hasPlugins(pid: number): Promise<boolean> {
    // Not among the variables in `start`, since those are stored and this one can hold a key.
    if (this.hasInlinePlugins === null) {
      const env = await this.start.host.inspector.variables(pid, ['OPENCODE_CONFIG_CONTENT']);
      this.hasInlinePlugins = PLUGINS.test(env.OPENCODE_CONFIG_CONTENT ?? '');
    }
    if (this.hasInlinePlugins) return true;
    const folders = this.folders.flatMap((folder) => [`${folder}/plugin`, `${folder}/plugins`]);
    const names = await Promise.all(folders.map((folder) => this.start.host.files.list(folder)));
    return names.flat().length > 0 || this.mentions(PLUGINS);
  }

  /** From the list that opencode keeps. Null if that lacks the model, or a setting may differ. */
  async contextLimit(provider: string, model: string): Promise<number | null> {
    const key = `${provider}/${model}`;
    if (!this.limits.has(key)) {
      const { host, env } = this.start;
      const path = `${env.XDG_CACHE_HOME ?? `${env.HOME}/.cache`}/opencode/models.json`;
      const size = Math.min((await host.files.stat(path))?.size ?? 0, MAX_MODELS_BYTES);
      const isListed = size > 0 && !(await this.mentions(/"limit"/));
      const list = parse(isListed && (await host.files.read(path, 0, size))?.toString());
      const { limit } = fields(fields(fields(list[provider]).models)[model]);
      this.limits.set(key, count(fields(limit).context) || null);
    }
    return this.limits.get(key) ?? null;
  }

  private mentions(what: RegExp): Promise<boolean> {
    const paths = this.folders
      .flatMap((folder) => [folder, folder.replace(/\/\.opencode$/, '')])
      .flatMap((folder) => [`${folder}/opencode.json`, `${folder}/opencode.jsonc`])
      .concat(this.start.env.OPENCODE_CONFIG ?? []);
    return anyMentions(this.start.host.files, [...new Set(paths)], what);
  }
}
