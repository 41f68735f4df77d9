export { classify, dependsOnTime, explain, type Context } from './classify';
export { identify, isRelay, type Identity } from './identify';
export { hasLeftScreen, identifyByScreen } from './identify-by-screen';
export { kindFaults, resolveKinds, summarizeKinds, type Kind } from './kind';
export { QUIET_AFTER_MS } from './match-rule';
export { progressOf } from './progress';
export { RECORDED_STATES, RECORDING_FORMAT, recordingSchema, type Recording } from './recording';
export { SlowRuleError } from './time-limit';
export { versionOf } from './version';
