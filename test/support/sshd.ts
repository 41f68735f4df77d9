// A real sshd on loopback, behind a relay that can delay, cut or freeze its connections.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Transform } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { findProgram } from '../../main/hosts/find-program';
import { SSHD_FOLDER } from '../../scripts/setup/scratch.js';
import { findSshd, unpackedSshd } from '../../scripts/setup/sshd.js';
import type { Stage } from './stage';
import { until } from './until';

async function listen(onConnection?: (socket: Socket) => void) {
  const server = createServer(onConnection).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: (server.address() as AddressInfo).port };
}

/** The options and variables that stand in for what installing the package would have set up. */
function asIfInstalled(folder: string) {
  // Newer versions of sshd come in several programs.
  const helpers = { SshdSessionPath: 'sshd-session', SshdAuthPath: 'sshd-auth' };
  const args = Object.entries(helpers).flatMap(([option, program]) => {
    const path = join(unpackedSshd(), 'usr/lib/openssh', program);
    return fs.existsSync(path) ? ['-o', `${option} "${path}"`] : [];
  });
  // Run by root, it also wants an account named sshd.
  const { username, uid, gid, homedir, shell } = userInfo();
  const accounts = [
    `${username}:x:${uid}:${gid}::${homedir}:${shell}`,
    `sshd:x:65534:65534::${SSHD_FOLDER}:/usr/sbin/nologin`,
  ];
  fs.writeFileSync(join(folder, 'passwd'), `${accounts.join('\n')}\n`);
  const libraries = fs
    .readdirSync(unpackedSshd(), { recursive: true, encoding: 'utf8' })
    .filter((path) => /^(usr\/)?lib\/[^/]+-linux-[^/]+$/.test(path));
  const env = {
    LD_LIBRARY_PATH: libraries.map((path) => join(unpackedSshd(), path)).join(':'),
    LD_PRELOAD: 'libnss_wrapper.so',
    NSS_WRAPPER_PASSWD: join(folder, 'passwd'),
    NSS_WRAPPER_GROUP: '/etc/group',
  };
  return { args, env };
}

/** sshd looks for it at each login, and another run of the tests removes it when that ends. */
function makeSshdFolder() {
  if (process.platform === 'linux' && process.getuid() === 0)
    fs.mkdirSync(SSHD_FOLDER, { recursive: true });
}

function startSshd(config: string, folder: string) {
  makeSshdFolder();
  const program = findSshd();
  const isUnpacked = program.startsWith(unpackedSshd());
  const { args, env } = isUnpacked ? asIfInstalled(folder) : { args: [], env: {} };
  return spawn(program, ['-D', '-e', '-f', config, ...args], { env });
}

/** Passes each chunk on `ms` after it came, in order. */
function delayed(ms: number, onChunk: (chunk: Buffer) => void) {
  let passed: Promise<unknown> = Promise.resolve();
  return new Transform({
    transform(chunk: Buffer, _encoding, next) {
      onChunk(chunk);
      passed = Promise.all([passed, ms > 0 && delay(ms)]).then(() => void this.push(chunk));
      next();
    },
    flush: (done) => void passed.then(() => done()),
  });
}

/** Makes the stage `far` reachable from the stage `near` as the SSH host `name`. */
export async function serveOverSsh(name: string, far: Stage, near: Stage, roundTripMs = 0) {
  const file = (base: string) => join(far.dir, base);
  for (const key of ['host-key', 'user-key']) {
    await execa('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file(key)]);
  }
  const spare = await listen();
  spare.server.close();
  const config = [
    `ListenAddress 127.0.0.1:${spare.port}`,
    `HostKey ${file('host-key')}`,
    `AuthorizedKeysFile ${file('user-key.pub')}`,
    `SetEnv HOME=${far.dir} TMUX_TMPDIR=${far.dir} "TMPDIR=${far.env.TMPDIR}" "PATH=${far.env.PATH}"`,
    // As a chatty start-up file would.
    'ForceCommand echo Welcome; exec sh -c "$SSH_ORIGINAL_COMMAND"',
    ...['StrictModes no', 'UsePAM no', 'PermitUserRC no', 'PidFile none'],
    ...['PasswordAuthentication no', 'KbdInteractiveAuthentication no'],
  ];
  fs.writeFileSync(file('sshd_config'), `${config.join('\n')}\n`);
  const sshd = startSshd(file('sshd_config'), far.dir);
  let log = '';
  sshd.stderr.on('data', (text) => (log += text));
  await until('sshd', () => log.includes('Server listening'));

  let mode: 'open' | 'cut' | 'frozen' = 'open';
  const sockets = new Set<Socket>();
  const bytes = { sent: 0, received: 0 };
  const leg = (way: keyof typeof bytes) =>
    delayed(roundTripMs / 2, ({ length }) => (bytes[way] += length));
  const relay = await listen((inbound) => {
    makeSshdFolder();
    const pair = mode === 'open' ? [inbound, connect(spare.port, '127.0.0.1')] : [inbound];
    for (const socket of pair) {
      sockets.add(socket);
      socket.setNoDelay().on('error', String);
      socket.on('close', () => pair.forEach((one) => one.destroy()));
    }
    if (mode === 'cut') inbound.destroy();
    if (mode === 'open')
      inbound.pipe(leg('sent')).pipe(pair[1]).pipe(leg('received')).pipe(inbound);
  });
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  far.onEnd(() => {
    dropAll();
    relay.server.close();
    sshd.kill();
  });

  const sshConfig = join(near.folder('.ssh'), 'config');
  const knownHosts = file('known_hosts');
  fs.writeFileSync(knownHosts, `${name} ${fs.readFileSync(file('host-key.pub'))}`);
  const entry = [
    ...[`Host ${name}`, 'HostName 127.0.0.1', `Port ${relay.port}`, `HostKeyAlias ${name}`],
    ...[`User ${userInfo().username}`, `IdentityFile ${file('user-key')}`, 'IdentitiesOnly yes'],
    ...[`UserKnownHostsFile ${knownHosts}`, 'IdentityAgent none'],
  ];
  fs.appendFileSync(sshConfig, `${entry.join('\n')}\n`);
  // ssh takes its config from the account's real home, whatever HOME says.
  const shim = `#!/bin/sh\nexec ${findProgram('ssh', process.env)} -F ${sshConfig} "$@"\n`;
  fs.writeFileSync(join(near.folder('path'), 'ssh'), shim, { mode: 0o755 });

  return {
    knownHosts,
    sshdPid: sshd.pid,
    /** To and from the host so far, as they are on the wire. */
    bytes,
    logins: () => log.match(/Accepted publickey/g)?.length ?? 0,
    cut() {
      mode = 'cut';
      dropAll();
    },
    freeze() {
      mode = 'frozen';
      sockets.forEach((socket) => socket.unpipe().pause());
    },
    mend() {
      mode = 'open';
      dropAll();
    },
  };
}
