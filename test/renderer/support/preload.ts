import { contextBridge, ipcRenderer } from 'electron';
import { REQUEST_CHANNEL, SHOWN_CHANNEL, VIEW_CHANNEL } from '../../../main/model/ipc-channels';

const subscribe = (channel) => (listener) => {
  const relay = (_event, value) => listener(value);
  ipcRenderer.on(channel, relay);
  return () => void ipcRenderer.off(channel, relay);
};

contextBridge.exposeInMainWorld('panelight', {
  request: (name, payload) => ipcRenderer.invoke(REQUEST_CHANNEL, name, payload),
  onView: subscribe(VIEW_CHANNEL),
  onShown: subscribe(SHOWN_CHANNEL),
});
