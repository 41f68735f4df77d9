// Preloaded: kills its process at the KILL_AT-th moment at which the disk looks different.
const fs = process.getBuiltinModule('node:fs');
const { openSync, writeSync } = fs;

let moments = 0;
let inside = false;

function moment(prepare) {
  if (++moments !== Number(process.env.KILL_AT)) return;
  prepare?.();
  process.kill(process.pid, 'SIGKILL');
}

function intercept(name, before) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (inside) return real(...args);
    inside = true;
    try {
      before(...args);
      return real(...args);
    } finally {
      inside = false;
    }
  };
}

const half = (text) => text.slice(0, text.length >> 1);
const halfway = (flag) => (path, text, options) =>
  moment(() => writeSync(openSync(path, flag, options?.mode), half(text)));

intercept('writeFileSync', halfway('w'));
intercept('appendFileSync', halfway('a'));
intercept('writeSync', (file, text) => moment(() => writeSync(file, half(text))));
intercept('renameSync', () => moment());
process.getBuiltinModule('node:module').syncBuiltinESMExports();
