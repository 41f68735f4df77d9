// `ps` joins a process's arguments by spaces. This splits them again, but not inside a known path.

/** macOS's own folders, in which version managers and iCloud keep programs. */
const SYSTEM_FOLDERS = ['/Library/Application Support/', '/Library/Mobile Documents/'];
const KEPT_SPACE = '\0';

/** `program` is what `ps -o comm` gives: the whole first argument on macOS, else a bare name. */
export function splitArguments(line: string, program: string): string[] {
  const startsWithPath = program.startsWith('/') && `${line} `.startsWith(`${program} `);
  // A script often lies near its interpreter, as in the same home folder or volume.
  const near = startsWithPath ? [...program.matchAll(/\/[^/]* [^/]*(?=\/)/g)] : [];
  const folders = [...SYSTEM_FOLDERS, ...near.map(([folder]) => `${folder}/`)];
  const rest = folders.reduce(
    (text, folder) => text.split(folder).join(folder.replaceAll(' ', KEPT_SPACE)),
    startsWithPath ? line.slice(program.length) : line,
  );
  const words = rest.split(' ').flatMap((word) => word.replaceAll(KEPT_SPACE, ' ') || []);
  return startsWithPath ? [program, ...words] : words;
}
