// A claim of completion: examined when it is made, and again when its turn ends.
import { finish, recordVerdict, refuseClaim } from "./changes.ts"
import { change, effect, interrupt, kit, type Of, refuse, reply, stopIf, when } from "./machine-kit.ts"
import { capReached, outOfTime, requestBetweenTurns, requestInTurn } from "./machine-requests.ts"
import type { Run } from "./run.ts"
import type { Outcome } from "./signals.ts"
import { fatal, findingsReview, objectionsTo } from "./verdict.ts"

type Judged = Of<"judged">

const ofAnotherRun = { guard: when<Judged>((run, { runID }) => runID !== run.runID) }
/** An Update came while the claim was being examined. */
const isStale = when<Judged>((run, { revision }) => revision !== run.revision || !run.decision)
const hasObjections = when<Judged>((run, { verdict }) => objectionsTo(run, verdict))

const record = change<Judged>((run, { verdict }) => recordVerdict(run, verdict))
const turnDown = change<Judged>((run, { verdict }) => refuseClaim(run, verdict))
const withdraw = change<Judged>({ decision: undefined })

const isFatal = (run: Run, { verdict }: Judged) => fatal(run, verdict)

function review({ brief, decision }: Run, { verdict: { files } }: Judged): Outcome | false {
  if (files?.findings.length) return findingsReview(files.findings)
  return brief.signoff.length > 0 && !decision?.signed && { reason: "signoff", detail: brief.signoff.join("\n") }
}

/** A claim is being examined while the model waits for the answer. */
export const judging = kit.createStateConfig({
  entry: effect({ type: "judge", occasion: "claim" }),
  exit: change({ checking: false }),
  on: {
    request: requestInTurn,
    // The claim has not been accepted, so it does not outlive its turn.
    alarm: stopIf<Of<"alarm">, "#halted">("#halted", outOfTime, { after: [interrupt] }),
    judged: [
      ofAnotherRun,
      { guard: isStale, target: "working", actions: [withdraw, refuse<Judged>("stale")] },
      stopIf("#halted", isFatal, { after: [record, interrupt] }),
      {
        guard: hasObjections,
        target: "working",
        actions: [
          reply((run, { verdict }) => ({ type: "objected", objections: objectionsTo(run, verdict) ?? {} })),
          turnDown,
          record,
        ],
      },
      { target: "working", actions: [record, change({ strikes: 0 }), reply(() => ({ type: "accepted" }))] },
    ],
  },
})

/** The turn has ended on a claim, which must hold for the files as they now stand. The one way to `done`. */
export const closing = kit.createStateConfig({
  entry: effect({ type: "judge", occasion: "recheck" }),
  exit: change({ checking: false }),
  on: {
    request: requestBetweenTurns,
    // The check has a time limit of its own, and no request is being paid for.
    alarm: {},
    judged: [
      ofAnotherRun,
      { guard: isStale, target: "next", actions: withdraw },
      stopIf("#halted", isFatal, { after: [record] }),
      stopIf("#halted", (run, { verdict }) => objectionsTo(run, verdict) && capReached(run), { after: [record] }),
      {
        guard: hasObjections,
        target: "next",
        actions: [
          change((run, { verdict }) => ({ note: { cause: "continue", objections: objectionsTo(run, verdict) } })),
          turnDown,
          record,
        ],
      },
      // The files may change again before that work ends.
      { guard: when<Judged>((_, { busy }) => busy), target: "working" },
      stopIf("#review", review, { after: [record] }),
      { target: "#done", actions: [record, change((run, { verdict }) => finish(run, verdict))] },
    ],
  },
})
