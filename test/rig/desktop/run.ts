// The main job from end to end: `npm start` on a real desktop, with the real Claude Code and Codex.
import { join } from 'node:path';
import { execa } from 'execa';
import { install, isInstalled } from '../install';
import { isolation } from '../isolation';
import { claude } from '../kinds/claude';
import { codex } from '../kinds/codex';

// With a network of its own, Xvfb takes every display for free, and would replace the real socket.
const OWN_DISPLAYS = 'mkdir -p -m 1777 $0 && mount -t tmpfs -o mode=1777 tmpfs $0 && exec "$@"';

for (const kind of [claude, codex].filter((one) => !isInstalled(one))) {
  console.log(`Installing ${kind.package} ${kind.version}`);
  await install(kind);
}

const wrapper = await isolation();
if (!wrapper) console.log('No namespaces here: the agents can reach the network.');
const perform = join(import.meta.dirname, 'perform.ts');
const prefix = wrapper ? [...wrapper, 'sh', '-c', OWN_DISPLAYS, '/tmp/.X11-unix'] : [];
const [file, ...rest] = [...prefix, process.execPath, ...process.execArgv, perform];
const { exitCode } = await execa(file!, rest, { stdio: 'inherit', reject: false });
process.exitCode = exitCode ?? 1;
