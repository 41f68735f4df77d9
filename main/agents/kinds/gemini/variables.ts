/** Each names a file of settings. */
export const SETTINGS_VARIABLES = [
  'GEMINI_CLI_SYSTEM_SETTINGS_PATH',
  'GEMINI_CLI_SYSTEM_DEFAULTS_PATH',
];
