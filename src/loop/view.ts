import { attemptUse } from "./budget.ts"
import type { Loop, Reason } from "./loop.ts"
import { resolve } from "./machine.ts"
import { isRunning, NO_RUN, type Phase, type Run, type State } from "./run.ts"
import type { Control } from "./signals.ts"

export const GUARDS_OFF = "Not a git repository: the test and file guards are off."
const NO_PRICE = "The model has no price, so the cost limit cannot hold."

function noticesOf(run: Run): string[] {
  return [
    ...(run.guarded ? [] : [GUARDS_OFF]),
    ...(run.unpriced && run.brief.limits.cost !== null ? [NO_PRICE] : []),
    ...(run.shared ? ["Another loop was running in this folder at Start: its changes count as this one's."] : []),
  ]
}

function progressOf(state: State): Pick<Loop, "state" | "activity" | "waiting" | "reason" | "detail" | "unproven"> {
  const { asks, hold, checking, reason, detail, unproven } = state.run
  if (state.phase === "done") return { state: "done", reason, detail, unproven }
  if (!isRunning(state)) return { state: state.phase === "blocked" ? "blocked" : "paused", reason, detail }
  const [ask] = asks
  const waiting = ask ? { for: ask.for, what: ask.what, since: ask.since } : hold
  return { state: "running", activity: waiting ? "waiting" : checking ? "checking" : "working", waiting }
}

/** The loop as the RPC shows it. */
export function loopOf(state: State): Loop {
  const { sessionID, runID, revision, brief, used, findings, accepted, detected, directory, startedAt } = state.run
  return {
    sessionID,
    runID,
    revision,
    ...progressOf(state),
    verified: state.phase === "done" && state.run.unproven === undefined,
    brief,
    used,
    findings,
    attempt: { ...attemptUse(state.run), failures: state.run.failures },
    accepted,
    detected,
    notices: noticesOf(state.run),
    directory,
    startedAt,
    updatedAt: state.run.now,
  }
}

const REVIEWS: readonly (Reason | undefined)[] = ["test-weakening", "scope-break", "plan", "signoff"]

function phaseOf(loop: Loop | null): Phase {
  if (loop?.state === "running") return "running.working"
  if (loop?.state === "paused") return REVIEWS.includes(loop.reason) ? "paused.review" : "paused.halted"
  return loop?.state ?? "none"
}

const CONTROLS: Control[] = [
  { type: "start", run: NO_RUN },
  { type: "accept" },
  { type: "update", fields: {} },
  { type: "pause" },
  { type: "resume", findings: [], ownFiles: [] },
  { type: "stop" },
]
export type ControlName = Control["type"]

/** The controls that the machine takes in this loop's state, in the order to show them. */
export function controlsOf(loop: Loop | null): ControlName[] {
  const snapshot = resolve({ phase: phaseOf(loop), run: NO_RUN })
  return CONTROLS.filter((control) => snapshot.can(control)).map((control) => control.type)
}

/** The loop will not move until a person acts. */
export function needsUser(loop: Loop): boolean {
  const asks = loop.waiting?.for === "permission" || loop.waiting?.for === "question"
  return asks || loop.state === "paused" || loop.state === "blocked"
}
