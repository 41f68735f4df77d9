/** Prints one figure. With a target it says whether that is met, and a miss fails the run. */
export function report(what: string, figure: string, target?: { text: string; met: boolean }) {
  const verdict = target ? `  (target ${target.text}: ${target.met ? 'met' : 'MISSED'})` : '';
  console.log(`${what.padEnd(64)}${figure}${verdict}`);
  if (target && !target.met) process.exitCode = 1;
}

export const atMost = (value: number, limit: number, text: string) => ({
  text,
  met: value <= limit,
});
