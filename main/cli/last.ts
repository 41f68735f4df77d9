import { connect, targetOf, type HostOptions } from './connect';

export interface LastOptions extends HostOptions {
  json?: boolean;
}

/** A reply could otherwise redraw the terminal that it is printed in. */
const CONTROLS = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

export function last(target: string, options: LastOptions): Promise<void> {
  return connect(options, async (call) => {
    const { id } = await call('findAgent', { ...targetOf(target), allowsPrefix: true });
    const reply = await call('getLastReply', { id });
    if (options.json) return console.log(JSON.stringify(reply));
    console.log(reply.text.replace(CONTROLS, ''));
    if (!reply.complete) console.error('This was read from its screen, and may be only a part.');
  });
}
