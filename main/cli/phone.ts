import { renderUnicodeCompact } from 'uqr';
import { pairingLink } from '../model/phone';
import { styleFor } from './board-lines';
import { connect } from './connect';

export interface PhoneOptions {
  server: string;
  topic?: string;
}

const GUESSABLE_BELOW = 20;
const WHITE_ON_BLACK = '\x1b[97;40m$&\x1b[0m';

export function phoneOn({ server, topic }: PhoneOptions): Promise<void> {
  return connect({}, async (call) => {
    const pairing = await call('pairPhone', { server, topic });
    const code = renderUnicodeCompact(pairingLink(pairing), { border: 2 });
    // The light parts are the ones drawn, so on a light theme the code would be inverted.
    console.log(styleFor(process.stdout).colour ? code.replace(/.+/g, WHITE_ON_BLACK) : code);
    console.log(`Scan the code, or subscribe in the ntfy app:
  Server: ${pairing.server}
  Topic:  ${pairing.topic}
Keep the topic secret: whoever knows it can read your alerts. Then run "panelight phone test".
Alerts are sent while the app or "panelight watch --notify" runs.`);
    if (pairing.topic.length < GUESSABLE_BELOW)
      console.error('That topic is short enough to guess.');
  });
}

export function phoneTest(): Promise<void> {
  return connect({}, async (call) => {
    await call('testPhone', undefined);
    console.log('The server took the test alert.');
  });
}

export function phoneOff(): Promise<void> {
  return connect({}, (call) => call('unpairPhone', undefined));
}
