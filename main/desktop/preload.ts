import { contextBridge, ipcRenderer } from 'electron';
import { REQUEST_CHANNEL, SHOWN_CHANNEL, VIEW_CHANNEL } from '../model/ipc-channels';
import type { Bridge } from '../model/ipc';

function listen<Value>(channel: string, listener: (value: Value) => void): () => void {
  // The event is not passed on, since it would hand the page all of ipcRenderer.
  const forward = (_event: unknown, value: Value): void => listener(value);
  ipcRenderer.on(channel, forward);
  return () => void ipcRenderer.off(channel, forward);
}

const bridge: Bridge = {
  request: (name, payload) => ipcRenderer.invoke(REQUEST_CHANNEL, name, payload),
  onView: (listener) => listen(VIEW_CHANNEL, listener),
  onShown: (listener) => listen(SHOWN_CHANNEL, listener),
};

contextBridge.exposeInMainWorld('panelight', bridge);
