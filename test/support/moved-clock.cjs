// Preloaded: moves the wall clock by the hours in the file that CLOCK_FILE names. Timers keep time.
const { readFileSync } = process.getBuiltinModule('node:fs');

const realNow = Date.now;
Date.now = () => realNow() + Number(readFileSync(process.env.CLOCK_FILE, 'utf8')) * 3_600_000;
globalThis.Date = new Proxy(Date, {
  construct: (Real, args) => new Real(...(args.length > 0 ? args : [Date.now()])),
});
