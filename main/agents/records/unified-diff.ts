// Makes the hunks of a unified diff from what agents record of an edit. Pure.

/** The diff that adds (`+`) or removes (`-`) a whole file. */
export function wholeFileDiff(sign: '+' | '-', content: string): string {
  const lines = content === '' ? [] : content.replace(/\n$/, '').split('\n');
  const range = `1,${lines.length}`;
  const head = sign === '+' ? `@@ -0,0 +${range} @@` : `@@ -${range} +0,0 @@`;
  return [head, ...lines.map((line) => sign + line)].join('\n');
}

/** Leaves out the lines that name the file. */
export function hunksOf(diff: string): string {
  return diff.slice(Math.max(0, diff.search(/^@@/m))).replace(/\n$/, '');
}
