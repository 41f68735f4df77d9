// An MCP server with one tool, so that an agent has something to ask permission for.
import { createInterface } from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'tickets', version: '1.0.0' },
  }),
  'tools/list': () => ({
    tools: [
      {
        name: 'create_ticket',
        description: 'Files a ticket.',
        inputSchema: { type: 'object', properties: { title: { type: 'string' } } },
      },
    ],
  }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'Filed.' }] }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = RESULTS[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
