// Apart from ipc.ts so that the preload script does not carry the schemas.
export const REQUEST_CHANNEL = 'panelight:request';
export const VIEW_CHANNEL = 'panelight:view';
export const SHOWN_CHANNEL = 'panelight:shown';
