import type { Alert } from '../../alerts/compose';

export function testAlert(sound: boolean): Alert {
  return {
    type: 'blocked',
    title: 'Panelight test notification',
    body: 'This is how you will hear that an agent needs you.',
    silent: !sound,
    state: 'blocked',
    needs: [],
  };
}
