/** `~/git/api` for a path in the home folder. */
export function tildePath(path: string, home: string): string {
  const inside = home.length > 1 && (path === home || path.startsWith(`${home}/`));
  return inside ? `~${path.slice(home.length)}` : path;
}
