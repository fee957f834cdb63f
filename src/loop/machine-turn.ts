// A turn: the model's decisions in it, the ways out of it, and the wait after it.
import { endTurn } from "./changes.ts"
import { change, effect, kit, type Of, type OutcomeRule, refuse, reply, stopIf, when } from "./machine-kit.ts"
import { capReached, overLimit, requestBetweenTurns, requestInTurn, timeUp } from "./machine-requests.ts"
import type { Run } from "./run.ts"
import type { Outcome, TurnEnd } from "./signals.ts"
import { blocker, decisionFault, findingsReview, wasTold } from "./verdict.ts"
import { commandHold, providerHold } from "./waiting.ts"

const MAX_STALLS = 3

type Decide = Of<"decide">
type Ended = Of<"turn.ended">

export const strike = change<Decide>((run) => ({ strikes: run.strikes + 1 }))
export const fromSubagent = {
  guard: when<Decide>((_, { caller }) => caller !== "session"),
  actions: refuse("other-session"),
}
const takeDecision = change<Decide>((_, { kind, text }) => ({ decision: { kind, text } }))

const closeTurn = change<Ended>(endTurn)

function stopAfterTurn<Target extends string>(target: Target, rule: OutcomeRule<Ended>) {
  return stopIf(target, rule, { after: [closeTurn] })
}

function scopeBreak(run: Run, { scope = [] }: TurnEnd): Outcome | false {
  return !run.decision && scope.some((finding) => wasTold(run, finding)) && findingsReview(scope)
}

function stalled(run: Run, { progress, lastWords }: TurnEnd): Outcome | undefined {
  if (progress || run.stalls + 1 < MAX_STALLS) return undefined
  const detail = `${MAX_STALLS} turns in a row made no progress. Last words: ${lastWords || "(none)"}`
  return { reason: "stalled", detail }
}

const retryLater = [
  change<Of<"provider.retry">>((run) => ({ outageSince: run.outageSince ?? run.now })),
  effect<Of<"provider.retry">>((run, { message, delayMs }) => {
    const until = providerHold(run, message, delayMs)?.until
    return { type: "retry", delayMs: until && until - run.now }
  }),
]

export const working = kit.createStateConfig({
  on: {
    request: requestInTurn,
    "provider.retry": {
      actions: [...retryLater, change((run, { message, delayMs }) => ({ hold: providerHold(run, message, delayMs) }))],
    },
    decide: [
      fromSubagent,
      {
        guard: when<Decide>(decisionFault),
        actions: [
          reply((run, decision) => ({ type: "refused", fault: decisionFault(run, decision) ?? "busy" })),
          strike,
        ],
      },
      { guard: when((_, { kind }) => kind === "complete"), target: "judging", actions: takeDecision },
      { actions: [takeDecision, change({ strikes: 0 }), reply(() => ({ type: "accepted" }))] },
    ],
    "turn.ended": [
      stopAfterTurn("#blocked", blocker),
      { guard: when((run, turn) => run.decision && !turn.subagent), target: "closing", actions: closeTurn },
      // Test findings date from the last claim and may be gone, so Accept must not approve them with these.
      stopIf("#review", scopeBreak, { after: [closeTurn, change((_, { scope = [] }) => ({ findings: scope }))] }),
      stopAfterTurn(
        "#review",
        (run, turn) => run.planning && !turn.subagent && { reason: "plan", detail: turn.lastWords },
      ),
      stopAfterTurn("#halted", capReached),
      stopAfterTurn("#halted", (run) => overLimit(run)),
      {
        guard: when((_, turn) => turn.subagent),
        target: "holding",
        actions: [
          closeTurn,
          change((run, turn) => ({ hold: { for: "subagent", what: turn.subagent ?? "", since: run.now } })),
        ],
      },
      {
        guard: when<Ended>(commandHold),
        target: "holding",
        actions: [
          closeTurn,
          change((run, turn) => ({ hold: commandHold(run, turn), held: turn.commands.map(({ id }) => id) })),
        ],
      },
      stopAfterTurn("#halted", stalled),
      { target: "next", actions: [closeTurn, change((run, turn) => ({ stalls: turn.progress ? 0 : run.stalls + 1 }))] },
    ],
  },
})

/** Between turns, until background work ends or the provider may be tried again. */
export const holding = kit.createStateConfig({
  on: {
    request: requestBetweenTurns,
    // A background subagent's.
    "provider.retry": { actions: retryLater },
    "jobs.finished": { guard: when((run) => run.hold?.for !== "provider"), target: "next" },
    alarm: [timeUp, { guard: when((run) => run.now >= (run.hold?.until ?? Infinity)), target: "next" }],
  },
})
