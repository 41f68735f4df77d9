export const setupSettings = {};

export const SETUP_REQUESTS = {};

export type SetupReplies = Record<never, never>;
