interface Window {
  panelight: import('../../main/model/ipc').Bridge;
}

declare module '*.css';

declare module '*.svg' {
  const source: string;
  export default source;
}
