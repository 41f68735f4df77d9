// The IPC channel names. They are not in ipc.ts, so that the preload script bundles no schemas.
export const REQUEST_CHANNEL = 'panelight:request';
export const VIEW_CHANNEL = 'panelight:view';
export const SHOWN_CHANNEL = 'panelight:shown';
