// Draws as Claude Code does, opens and withdraws requests at random, and notes what each key meets.
const fs = process.getBuiltinModule('fs');
const { seeded } = module.require('./random.cjs');

const OPTIONS = [
  ['Yes', 'No'],
  ['Yes', 'Yes, and switch to auto mode', 'No'],
];

const [log, name, seed] = process.argv.slice(2);
const random = seeded(`${seed} ${name}`);
const rule = '─'.repeat(process.stdout.columns);
let [count, request, timer] = [0, null, null];

const draw = (lines) => process.stdout.write(`\x1b[H\x1b[2J● Ready.\r\n\r\n${lines.join('\r\n')}`);

function later(step, ms) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

function ask() {
  request = { name: `${name}-${++count}`, options: random.pick(OPTIONS) };
  const command = [`   run ${request.name}`, ...(random.chance(0.2) ? ['   make'] : [])];
  const list = request.options.map((label, at) => ` ${at ? ' ' : '❯'} ${at + 1}. ${label}`);
  const asking = [' Do you want to proceed?', ...list, '', ' esc to cancel'];
  draw([rule, ' Bash command', '', ...command, '', ...asking]);
  later(work, random.between(300, 9000));
}

function work() {
  request = null;
  draw([rule, '❯ ', rule, '  esc to interrupt']);
  later(ask, random.between(300, 1200));
}

process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (keys) => {
  for (const key of keys) {
    const met = { request: `${name}-${count}`, label: request?.options[key - 1], open: !!request };
    fs.appendFileSync(log, `${JSON.stringify(met)}\n`);
    // The next of several tool calls takes the place of one that is answered.
    if (request) (random.chance(0.7) ? ask : work)();
  }
});
work();
