// The limits: every model request passes them here.
import { attemptUse, limitReached, STEP_LIMITS, TURN_LIMITS } from "./budget.ts"
import { beginTurn, countRequest } from "./changes.ts"
import type { Usage } from "./loop.ts"
import { change, interrupt, type Of, type OutcomeRule, stopIf, when } from "./machine-kit.ts"
import type { Run } from "./run.ts"
import type { Outcome, Signal } from "./signals.ts"

const MAX_STRIKES = 5

type Request = Of<"request">

export function overLimit(run: Run, names: readonly (keyof Usage)[] = TURN_LIMITS): Outcome | undefined {
  const detail = limitReached(run, names)
  return detail === undefined ? undefined : { reason: "budget", detail }
}

export function capReached(run: Run): Outcome | false {
  return run.capped && { reason: "budget", detail: "Reached the agent's own step cap." }
}

/** The last turn that the limit allows may finish. An Update can lower the limit below the turn in progress. */
function overLimitInTurn(run: Run): Outcome | undefined {
  return overLimit(run, attemptUse(run).turns > (run.brief.limits.turns ?? Infinity) ? TURN_LIMITS : STEP_LIMITS)
}

function struckOut(run: Run, { badCalls = 0, lastWords }: Request): Outcome | undefined {
  if (run.strikes + badCalls < MAX_STRIKES) return undefined
  const words = lastWords ? ` Last words: ${lastWords}` : ""
  return { reason: "stalled", detail: `${MAX_STRIKES} decisions in a row were refused.${words}` }
}

/** Ends the turn in progress, if `rule` gives a reason. */
function cutIf<Event extends Signal>(rule: OutcomeRule<Event>) {
  return stopIf("#cut", rule, { after: [interrupt] })
}

export const outOfTime = (run: Run) => overLimit(run, ["minutes"])
export const timeUp = cutIf<Of<"alarm">>(outOfTime)

const byAgent = when<Request>((_, { from }) => from === "agent")
const count = change(countRequest)

export const requestInTurn = [
  cutIf<Request>((run, request) => overLimitInTurn(run) ?? struckOut(run, request)),
  { guard: byAgent, target: "working", actions: count },
  // In a turn, the only hold is a wait for the provider, which any request ends.
  { actions: [count, change<Request>({ hold: undefined })] },
]

/** The host woke the agent, for a chat message or a job's result. That is a turn like any other. */
export const requestBetweenTurns = [
  cutIf<Request>(
    (run, request) => overLimit(run, request.from === "agent" ? TURN_LIMITS : STEP_LIMITS) ?? struckOut(run, request),
  ),
  { guard: byAgent, target: "working", actions: [change<Request>(beginTurn), count] },
  { actions: count },
]
