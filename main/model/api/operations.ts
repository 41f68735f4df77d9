// The operations that the pages and the CLI share, each with its payload and its reply.
export * from './groups/acting';
export * from './groups/board';
export * from './groups/conversations';
export * from './groups/copies';
export * from './groups/jump';
export * from './groups/launch';
export * from './groups/queue';
export * from './groups/setup';
export * from './groups/tasks';
