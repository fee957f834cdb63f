import { account, limitReached, STEP_LIMITS, TURN_LIMITS } from "./budget.ts"
import * as changes from "./changes.ts"
import { formatAmount } from "./format.ts"
import { change, effect, kit, type Of, when } from "./machine-kit.ts"
import type { Usage } from "./loop.ts"
import type { Run } from "./run.ts"
import type { DecisionFault, Outcome, Signal } from "./signals.ts"
import * as verdicts from "./verdict.ts"
import { commandHold, providerHold, SHORTEST_RESTART_MS } from "./waiting.ts"

export const MAX_STALLS = 3
export const MAX_STRIKES = 5

type OutcomeRule<Event> = (run: Run, event: Event) => Outcome | false | undefined

const interrupt = effect({ type: "interrupt" })

/** Leaves for `target`, with the outcome that `rule` gives, if it gives one. */
function stopIf<Event extends Signal, Target extends string>(target: Target, rule: OutcomeRule<Event>) {
  return { target, guard: when(rule), actions: [change<Event>((run, event) => rule(run, event) || {})] }
}

/** Like `stopIf`, in the middle of a turn. */
function cutIf<Event extends Signal>(rule: OutcomeRule<Event>) {
  const stop = stopIf("#cut", rule)
  return { ...stop, actions: [...stop.actions, effect<Event>({ type: "interrupt" })] }
}

const overLimit = (names: readonly (keyof Usage)[]) => (run: Run) => {
  const detail = limitReached(run, names)
  return detail !== undefined && { reason: "budget" as const, detail }
}

const struckOut = (run: Run, request: Of<"request">) =>
  run.strikes + (request.badCalls ?? 0) >= MAX_STRIKES && {
    reason: "stalled" as const,
    detail: `${MAX_STRIKES} decisions in a row were refused.${request.lastWords ? ` Last words: ${request.lastWords}` : ""}`,
  }

/** The one way to a model request. The agent's own request also takes `actions` and leads to `working`. */
function request(opensTurn: boolean) {
  const count = change(changes.countRequest)
  const byAgent = (_: Run, event: Of<"request">) => event.from === "agent"
  return [
    cutIf<Of<"request">>((run, event) => overLimit(opensTurn && byAgent(run, event) ? TURN_LIMITS : STEP_LIMITS)(run)),
    cutIf(struckOut),
    {
      guard: when(byAgent),
      target: "working",
      actions: opensTurn ? [change<Of<"request">>(changes.beginTurn), count] : [count],
    },
    // In a turn, the only hold is a wait for the provider, which any request ends.
    { actions: opensTurn ? [count] : [count, change<Of<"request">>({ hold: undefined })] },
  ]
}

const timeUp = cutIf<Of<"alarm">>(overLimit(["minutes"]))

export const refuse = (fault: DecisionFault) =>
  effect<Of<"decide">>({ type: "reply", reply: { type: "refused", fault } })
const strike = change<Of<"decide">>((run) => ({ strikes: run.strikes + 1 }))
const fromSubagent = {
  guard: when<Of<"decide">>((_, decision) => decision.caller !== "session"),
  actions: [refuse("other-session")],
}
const takeDecision = change<Of<"decide">>((_, { kind, text }) => ({ decision: { kind, text } }))

const isStale = when<Of<"judged">>((run, { runID, revision }) => runID !== run.runID || revision !== run.revision)
const recordVerdict = change<Of<"judged">>((run, { verdict }) => changes.recordVerdict(run, verdict))
const refuseClaim = change<Of<"judged">>((run, { verdict }) => changes.refuseClaim(run, verdict))
const hasObjections = when<Of<"judged">>((run, { verdict }) => verdicts.objectionsTo(run, verdict))

/** A verdict that pauses the loop, whether it answers a claim or comes at the end of the turn. */
function fatalVerdict(run: Run, { verdict }: Of<"judged">): Outcome | undefined {
  if (verdict.check?.outcome === "unrunnable") return verdicts.cannotRun(run, verdict.check)
  const limit = run.brief.limits.failures
  if (!verdicts.checkFailed(verdict) || limit === null || run.failures + 1 < limit) return undefined
  return {
    reason: "repeat-failure",
    detail: `${formatAmount("failures", run.failures + 1)}.\n${verdict.check?.output}`,
  }
}
const pauseOnFatal = stopIf("#halted", fatalVerdict)

function blocker({ decision }: Run): Outcome | undefined {
  if (!decision || decision.kind === "complete") return undefined
  return { reason: decision.kind === "blocked" ? "blocker" : "ambiguity", detail: decision.text }
}

const endTurn = change<Of<"turn.ended">>(changes.endTurn)

/** A way out of a finished turn. */
function afterTurn<Target extends string>(target: Target, rule: OutcomeRule<Of<"turn.ended">>) {
  const stop = stopIf(target, rule)
  return { ...stop, actions: [endTurn, ...stop.actions] }
}

const working = kit.createStateConfig({
  on: {
    request: request(false),
    "provider.retry": {
      actions: [
        change((run, { message, delayMs }) => {
          const hold = providerHold(run, message, delayMs)
          return { hold, outageSince: run.outageSince ?? run.now }
        }),
        effect(({ hold, now }) => ({ type: "retry", delayMs: hold?.until && hold.until - now })),
      ],
    },
    decide: [
      fromSubagent,
      {
        guard: when<Of<"decide">>(verdicts.decisionFault),
        actions: [
          effect((run, decision) => ({
            type: "reply",
            reply: { type: "refused", fault: verdicts.decisionFault(run, decision) ?? "busy" },
          })),
          strike,
        ],
      },
      { guard: when((_, { kind }) => kind === "complete"), target: "judging", actions: takeDecision },
      { actions: [takeDecision, change({ strikes: 0 }), effect({ type: "reply", reply: { type: "accepted" } })] },
    ],
    "turn.ended": [
      afterTurn("#blocked", blocker),
      { guard: when((run, turn) => run.decision && !turn.subagent), target: "closing", actions: endTurn },
      afterTurn("#review", (run, { scope }) => {
        const told = !run.decision && scope?.some((finding) => verdicts.wasTold(run, finding))
        return (
          told && verdicts.findingsReview([...run.findings.filter(({ kind }) => kind === "test"), ...(scope ?? [])])
        )
      }),
      afterTurn("#review", (run, turn) => run.planning && !turn.subagent && { reason: "plan", detail: turn.lastWords }),
      afterTurn("#halted", (run) => run.capped && { reason: "budget", detail: "Reached the agent's own step cap." }),
      afterTurn("#halted", overLimit(TURN_LIMITS)),
      {
        guard: when((_, turn) => turn.subagent),
        target: "holding",
        actions: [
          endTurn,
          change((run, turn) => ({ hold: { for: "subagent", what: turn.subagent ?? "", since: run.now } })),
        ],
      },
      {
        guard: when<Of<"turn.ended">>(commandHold),
        target: "holding",
        actions: [
          endTurn,
          change((run, turn) => ({ hold: commandHold(run, turn), held: turn.commands.map(({ id }) => id) })),
        ],
      },
      afterTurn(
        "#halted",
        (run, turn) =>
          !turn.progress &&
          run.stalls + 1 >= MAX_STALLS && {
            reason: "stalled",
            detail: `${MAX_STALLS} turns in a row made no progress. Last words: ${turn.lastWords || "(none)"}`,
          },
      ),
      { target: "next", actions: [endTurn, change((run, turn) => ({ stalls: turn.progress ? 0 : run.stalls + 1 }))] },
    ],
  },
})

const judging = kit.createStateConfig({
  entry: effect({ type: "judge", occasion: "claim" }),
  exit: change({ checking: false }),
  on: {
    request: request(false),
    judged: [
      {
        guard: isStale,
        target: "working",
        actions: [
          change({ decision: undefined }),
          effect({ type: "reply", reply: { type: "refused", fault: "stale" } }),
        ],
      },
      { ...pauseOnFatal, actions: [...pauseOnFatal.actions, recordVerdict, interrupt] },
      {
        guard: hasObjections,
        target: "working",
        actions: [
          effect((run, { verdict }) => ({
            type: "reply",
            reply: { type: "objected", objections: verdicts.objectionsTo(run, verdict) ?? {} },
          })),
          refuseClaim,
          recordVerdict,
        ],
      },
      {
        target: "working",
        actions: [recordVerdict, change({ strikes: 0 }), effect({ type: "reply", reply: { type: "accepted" } })],
      },
    ],
  },
})

const toReview = (rule: OutcomeRule<Of<"judged">>) => {
  const stop = stopIf("#review", rule)
  return { ...stop, actions: [recordVerdict, ...stop.actions] }
}

const closing = kit.createStateConfig({
  entry: effect({ type: "judge", occasion: "recheck" }),
  exit: change({ checking: false }),
  on: {
    request: request(true),
    // The check has a time limit of its own, and no request is being paid for.
    alarm: {},
    judged: [
      { guard: isStale, target: "next", actions: change({ decision: undefined }) },
      { ...pauseOnFatal, actions: [...pauseOnFatal.actions, recordVerdict] },
      {
        guard: hasObjections,
        target: "next",
        actions: [
          change((run, { verdict }) => ({
            note: { cause: "continue", objections: verdicts.objectionsTo(run, verdict) },
          })),
          refuseClaim,
          recordVerdict,
        ],
      },
      toReview(
        (_, { verdict: { files } }) => files && files.findings.length > 0 && verdicts.findingsReview(files.findings),
      ),
      toReview(
        ({ brief, decision }) =>
          brief.signoff.length > 0 && !decision?.signed && { reason: "signoff", detail: brief.signoff.join("\n") },
      ),
      { target: "#done", actions: [recordVerdict, change((run, { verdict }) => changes.finish(run, verdict))] },
    ],
  },
})

export const running = kit.createStateConfig({
  id: "running",
  initial: "next",
  exit: change(changes.STOP_RUNNING),
  states: {
    /** The one way to another turn. */
    next: {
      always: [stopIf("#halted", overLimit(TURN_LIMITS)), { target: "starting", actions: change(changes.beginTurn) }],
    },
    /** The turn's note is on its way to the model. */
    starting: {
      entry: [change((run) => verdicts.tell(run, run.note?.objections ?? {})), effect({ type: "send" })],
      on: { request: request(false) },
    },
    working,
    /** A claim is being examined while the model waits for the answer. */
    judging,
    /** The turn has ended on an accepted claim, which must hold for the files as they now stand. */
    closing,
    /** Between turns, until background work ends or the provider may be tried again. */
    holding: {
      on: {
        request: request(true),
        "jobs.finished": { guard: when((run) => run.hold?.for !== "provider"), target: "next" },
        alarm: [timeUp, { guard: when((run) => run.now >= (run.hold?.until ?? Infinity)), target: "next" }],
      },
    },
    /** A turn was cut short. A decision that it had made still counts: only the closing message is lost. */
    cut: {
      id: "cut",
      always: [
        stopIf("#blocked", blocker),
        { guard: when((run) => run.decision), target: "closing" },
        { target: "#halted" },
      ],
    },
  },
  on: {
    tick: { actions: change((run, { now, spent }) => account(run, now, spent, "running")) },
    alarm: timeUp,
    update: [
      {
        guard: when(
          (run, { fields }) => run.baseline === "pending" && (fields.check ?? run.brief.check) !== run.brief.check,
        ),
        actions: [
          change((run, { fields }) => changes.updateBrief(run, fields)),
          effect({ type: "prepare", approve: [] }),
        ],
      },
      { actions: change((run, { fields }) => ({ ...changes.updateBrief(run, fields), decision: undefined })) },
    ],
    pause: { target: "#halted", actions: [change((_, { detail }) => ({ reason: "user", detail })), interrupt] },
    stop: {
      target: "#none",
      actions: [
        change({ reason: "user", detail: undefined }),
        interrupt,
        effect({ type: "release" }),
        effect({ type: "archive", stopped: true }),
      ],
    },
    decide: [fromSubagent, { actions: [refuse("busy"), strike] }],
    edit: {
      guard: when((run, { findings }) =>
        findings.some((found) => found.kind === "scope" || !verdicts.wasTold(run, found)),
      ),
      actions: [
        change((run, { findings }) => verdicts.tell(run, { findings })),
        effect((_, { findings }) => ({ type: "reply", reply: { type: "edit-refused", findings } })),
      ],
    },
    asked: {
      actions: change((run, ask) => ({
        asks: [...run.asks, { id: ask.id, for: ask.for, what: ask.what, since: run.now }],
      })),
    },
    answered: { actions: change((run, { ids }) => ({ asks: run.asks.filter(({ id }) => !ids.includes(id)) })) },
    "provider.answered": { actions: change({ outageSince: undefined }) },
    "check.started": { actions: change((_, { command }) => ({ checking: true, permitted: command })) },
    prepared: [
      { guard: when((run, { runID }) => runID !== run.runID) },
      {
        guard: when((_, { check }) => check?.outcome === "unrunnable"),
        target: "#halted",
        actions: [
          change((run, { check }) => ({
            ...changes.recordBaseline(run, check),
            ...(check && verdicts.cannotRun(run, check)),
          })),
          interrupt,
        ],
      },
      { actions: change((run, { check }) => changes.recordBaseline(run, check)) },
    ],
    "turn.interrupted": { target: "#halted", actions: change({ reason: "user", detail: "The turn was interrupted." }) },
    "turn.failed": [
      {
        guard: when((run, { transient, message }) => transient && !run.decision && providerHold(run, message, 0)),
        target: ".holding",
        actions: change((run, { message }) => {
          const hold = providerHold(run, message, SHORTEST_RESTART_MS)
          return { hold, outageSince: hold?.since, note: run.note ?? { cause: "continue" } }
        }),
      },
      { target: ".cut", actions: change((_, { message }) => ({ reason: "error", detail: message })) },
    ],
    "turn.lost": {
      target: "#halted",
      actions: change({ reason: "restart", detail: "The server went away and did not resume the turn." }),
    },
    recovered: {
      target: ".working",
      actions: [
        change((_, { now }) => ({ now, asks: [], hold: undefined, checking: false })),
        effect({ type: "prepare", approve: [] }),
      ],
    },
    fault: {
      target: "#halted",
      actions: [change((_, { message }) => ({ reason: "error", detail: message })), interrupt],
    },
  },
})
