export { onEvent } from "./event-flow.ts"
export { afterCall, beforeCall, decide, evaluatePermission } from "./tool-flow.ts"
export { beforePrompt, beforeRequest, beforeRetry, beforeSideRequest, turnEnded } from "./turn-flow.ts"
