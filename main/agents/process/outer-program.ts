// Finds the terminal, multiplexer or editor that a process runs in. Its variables cannot tell, as
// those of an outer program are inherited through an inner one, so the nearest ancestor decides.
import type { ProcessDetails, ProcessSnapshot } from '../../platform/process-table';
import { baseName } from './programs';

export type OuterType = 'tmux' | 'zellij' | 'neovim' | 'kitty' | 'wezterm' | 'editor' | 'terminal';

export interface OuterProgram {
  type: OuterType;
  process: ProcessDetails;
  /** For an editor, the command that shows its window on a folder. */
  opener: string | null;
}

/** Each is tried on a process's name, and on the names of its program and of its app bundle. */
const PROGRAMS: [name: RegExp, type: OuterType, opener?: string][] = [
  [/^tmux\b/, 'tmux'],
  [/^zellij$/, 'zellij'],
  [/^nvim$/, 'neovim'],
  [/^kitty$/, 'kitty'],
  [/^wezterm\b/, 'wezterm'],
  [/^(?:code-insiders|visual studio code - insiders)$/, 'editor', 'code-insiders'],
  [/^(?:code|visual studio code)$/, 'editor', 'code'],
  [/^(?:vs)?codium$/, 'editor', 'codium'],
  // eslint-disable-next-line no-restricted-syntax -- the editor, which shares its name with a kind
  [/^cursor$/, 'editor', 'cursor'],
  [/^windsurf$/, 'editor', 'windsurf'],
  [/^zed(?:-editor|itor)?$/, 'editor', 'zed'],
  [/^(?:g?vim?|vim\.\w+|emacs.*|code-oss|code-server|\.(?:vscode|cursor)-server)$/, 'editor'],
  [/^(?:idea|intellij idea|pycharm|webstorm|goland|clion|rubymine|phpstorm|rider)\b/, 'editor'],
  [/^(?:screen|sshd\b.*|mosh-server|login|terminal|iterm.*|warp.*|ghostty|alacritty)$/, 'terminal'],
  [
    /^(?:u?xterm|u?rxvtd?|st|foot|konsole|kgx|tilix|terminator|ptyxis.*|\w+-terminal.*)$/,
    'terminal',
  ],
];

/** An editor's helpers are known only by the folder that they are installed in. */
const INSTALL_FOLDER = /\/(?:([^/]+)\.app\/Contents\/(?:MacOS|Frameworks)|(\.\w+-server))\//;

export function asOuterProgram(process: ProcessDetails): OuterProgram | null {
  const path = process.executable ?? process.argv[0] ?? '';
  const [, bundle, server] = INSTALL_FOLDER.exec(path) ?? [];
  for (const name of [process.name, baseName(path), bundle ?? server ?? '']) {
    const plain = name.toLowerCase().replace(/^\.(.+)-wrapped$/, '$1');
    const [, type, opener = null] = PROGRAMS.find(([pattern]) => pattern.test(plain)) ?? [];
    if (type) return { type, process, opener };
  }
  return null;
}

export function outerProgramOf(scan: ProcessSnapshot, pid: number): OuterProgram | null {
  for (const above of scan.ancestors(pid)) {
    const details = scan.details(above);
    const outer = details && asOuterProgram(details);
    if (outer) return outer;
  }
  return null;
}
