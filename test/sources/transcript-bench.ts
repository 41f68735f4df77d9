// Reads a 500 MB transcript, and prints the time, the added memory and the longest stall.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { localHost } from '../../main/hosts/local';
import { claudeRecords } from '../../main/agents/kinds/claude/records';
import { claudeRow, jsonl, said } from './records';

const MB = 2 ** 20;
const folder = fs.mkdtempSync(join(tmpdir(), 'pl-'));
const record = join(folder, 'talk.jsonl');
try {
  const output = claudeRow.result({ stdout: 'a line of output\n'.repeat(1500) });
  const bulk = Buffer.from(
    jsonl(output, { type: 'api-request-blob', message: 'x'.repeat(60_000) }),
  );
  const file = fs.openSync(record, 'w');
  for (let turn = 0, bytes = 0; bytes < 500 * MB; turn++) {
    bytes += fs.writeSync(
      file,
      jsonl(claudeRow.prompt('go'), claudeRow.reply(`m${turn}`, said('ok'))),
    );
    bytes += fs.writeSync(file, bulk);
  }
  fs.closeSync(file);

  const read = claudeRecords.openConversation(localHost({}), { conversation: 'talk', record });
  const [before, start, stalls] = [
    process.memoryUsage.rss(),
    performance.now(),
    monitorEventLoopDelay(),
  ];
  let peak = before;
  const sampler = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 5);
  stalls.enable();
  const { messageCount } = await read();
  clearInterval(sampler);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const added = Math.round((peak - before) / MB);
  console.log(
    `${messageCount} messages in ${seconds} s, ${added} MB added, longest stall ${Math.round(stalls.max / 1e6)} ms`,
  );
  process.exitCode = added < 50 ? 0 : 1;
} finally {
  fs.rmSync(folder, { recursive: true });
}
