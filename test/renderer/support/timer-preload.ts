import { contextBridge } from 'electron';
import './preload';

// Keeps the page's running intervals in `window.timers`.
contextBridge.executeInMainWorld({
  func: () => {
    const { setInterval, clearInterval } = window;
    const timers = (globalThis.timers = new Set());
    window.setInterval = (...args) => {
      const id = setInterval(...args);
      timers.add(id);
      return id;
    };
    window.clearInterval = (id) => {
      timers.delete(id);
      clearInterval(id);
    };
  },
});
