/** The command line itself is wrong. Exit status 2. */
export class UsageError extends Error {}
