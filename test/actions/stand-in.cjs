// Draws and reacts as Claude Code does, and keeps what it is sent. Its quirks are in its arguments.
const fs = process.getBuiltinModule('fs');

const [log, json = '{}'] = process.argv.slice(2);
const quirks = JSON.parse(json);
const rule = () => '─'.repeat(process.stdout.columns);
let { draft: box = '', dialogs = [], dropsPastes = 0, dropsEnters = 0 } = quirks;
let [pending, cursor, working, ticks] = ['', 0, quirks.working ?? false, 0];
const said = ['● Ready.'];
let takesKeysAt = 0;

const note = (name, value) => fs.appendFileSync(`${log}.${name}`, `${JSON.stringify(value)}\n`);

function dialogLines({ command, options, numbered = true }) {
  const mark = (index) => `${index === cursor ? '❯' : ' '} ${numbered ? `${index + 1}. ` : ''}`;
  const list = options.map((label, index) => ` ${mark(index)}${label}`);
  return numbered
    ? [
        rule(),
        ' Bash command',
        '',
        `   ${command}`,
        '',
        ' Do you want to proceed?',
        ...list,
        '',
        ' esc to cancel',
      ]
    : [rule(), ` ${command}`, '', ...list, '', ' enter to confirm · esc to cancel'];
}

function footer() {
  return working ? `  esc to interrupt${ticks ? ` · ${ticks}` : ''}` : '  ? for shortcuts';
}

function draw() {
  const isLong = box.length > 60 || box.includes('\n');
  const hint = quirks.hint && box === '' ? `\x1b[2m${quirks.hint}\x1b[0m` : '';
  const prompt = [rule(), `❯ ${isLong ? '[Pasted text #1]' : box}${hint}`, rule(), footer()];
  const lines = [...said, '', ...(dialogs[0] ? dialogLines(dialogs[0]) : prompt)];
  process.stdout.write(`\x1b[H\x1b[2J${lines.join('\r\n')}`);
}

function choose(index) {
  note('chosen', dialogs[0].options[index]);
  if (quirks.keepsDialog) return;
  dialogs = dialogs.slice(1);
  cursor = 0;
}

function reply(message) {
  said.push('', `❯ ${message}`, '');
  if (message.includes('migrat')) dialogs = [quirks.dialogOnSignal];
  else if (message === 'break') said.push('● API Error: 500 Internal server error');
  else said.push(`● Reply to: ${message}`);
  working = false;
  draw();
}

function onPaste(text) {
  if (dropsPastes-- > 0 || dialogs[0]) return;
  box += text;
  if (quirks.dialogOnPaste) dialogs = [quirks.dialogOnPaste];
}

function onKey(key) {
  if (Date.now() < takesKeysAt) return;
  if (dialogs[0]) {
    if (key === '\r') choose(cursor);
    else if (key === '\x1b[B') cursor++;
    else if (/^\d$/.test(key) && dialogs[0].numbered !== false) choose(Number(key) - 1);
  } else if (key !== '\r') {
    box += key;
  } else if (quirks.undrawnDialog) {
    note('chosen', quirks.undrawnDialog.options[0]);
    said.push(`● Bash(${quirks.undrawnDialog.command})`);
    quirks.undrawnDialog = null;
  } else if (dropsEnters-- <= 0 && box !== '') {
    note('submitted', box);
    if (quirks.repliesOnSignal) process.once('SIGALRM', reply.bind(null, box));
    else if (quirks.replies) setTimeout(reply, quirks.replyMs ?? 0, box);
    [box, working] = ['', !quirks.staysIdle];
  }
}

process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (data) => {
  note('stdin', data);
  pending += data;
  while (pending !== '') {
    if (pending.startsWith('\x1b[200~')) {
      const end = pending.indexOf('\x1b[201~');
      if (end < 0) return;
      onPaste(pending.slice(6, end));
      pending = pending.slice(end + 6);
    } else {
      const key = pending.slice(0, pending.startsWith('\x1b[') ? 3 : 1);
      pending = pending.slice(key.length);
      onKey(key);
    }
  }
  draw();
});
process.on('SIGUSR2', () => {
  dialogs = [quirks.dialogOnSignal];
  takesKeysAt = Date.now() + (quirks.dropsKeysMs ?? 0);
  note('opened', true);
  draw();
});
// In place, as real agents do it. A cleared screen could be read half drawn.
function tick() {
  ticks++;
  process.stdout.write(dialogs[0] ? '\x1b[m' : `\x1b[1G${footer()}`);
}
if (quirks.tickMs) setInterval(tick, quirks.tickMs);
process.stdout.on('resize', draw).write('\x1b[?2004h');
draw();
