export { classify, dependsOnTime, explain, type Context } from './screen/classify';
export { conversationEnd, type ConversationEnd } from './screen/conversation-end';
export { identify, isRelay, type Identity } from './process/identify';
export { hasLeftScreen, identifyByScreen } from './screen/identify';
export { kindFaults, resolveKinds, summarizeKinds, wrapping, type Kind } from './kind';
export { QUIET_AFTER_MS } from './screen/match-rule';
export { progressOf } from './screen/progress';
export {
  RECORDED_STATES,
  RECORDING_FORMAT,
  recordingSchema,
  type Recording,
} from './screen/recording';
export { SlowRuleError } from './screen/rule-time-limit';
export { wrappedKind } from './screen/wrapped-agent';
export { versionOf } from './version';
