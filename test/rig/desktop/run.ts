// `npm start` on a real desktop with the real agent CLIs: the main job, and then a queue of ten.
import { join } from 'node:path';
import { execa } from 'execa';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { claude } from '../kinds/claude';
import { codex } from '../kinds/codex';
import { gemini } from '../kinds/gemini';
import { opencode } from '../kinds/opencode';

// With a network of its own, Xvfb takes every display for free, and would replace the real socket.
const OWN_DISPLAYS = 'mkdir -p -m 1777 $0 && mount -t tmpfs -o mode=1777 tmpfs $0 && exec "$@"';

for (const kind of [claude, codex, opencode, gemini].filter((one) => !isInstalled(one))) {
  console.log(`Installing ${kind.package} ${kind.version}`);
  await install(kind);
}

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const prefix = wrapper ? [...wrapper, 'sh', '-c', OWN_DISPLAYS, '/tmp/.X11-unix'] : [];
const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : ['perform', 'clear-queue']) {
  const script = join(import.meta.dirname, `${name}.ts`);
  const [file, ...rest] = [...prefix, process.execPath, ...process.execArgv, script];
  if ((await execa(file!, rest, { stdio: 'inherit', reject: false })).failed) process.exitCode = 1;
}
