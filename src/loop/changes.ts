// How each signal changes a run. Which of these applies, and when, is the machine's business.
import { type BriefFields, withFields } from "./brief.ts"
import type { Run } from "./run.ts"
import type { CheckResult, Signal, TurnEnd, Verdict } from "./signals.ts"
import { checkFailed, objectionsTo, tell, unprovenBy, warningFor, wasTold } from "./verdict.ts"

type Change = Partial<Run>

export function beginTurn(run: Run): Change {
  return {
    used: { ...run.used, turns: run.used.turns + 1 },
    capped: false,
    hold: undefined,
    // A turn that failed or was cut short left no note, and the server sends nothing without one.
    note: run.note ?? { cause: "continue" },
    // A sign-off covers the work as the user saw it.
    decision: run.decision && { ...run.decision, signed: false },
  }
}

export function countRequest(run: Run, request: Extract<Signal, { type: "request" }>): Change {
  const counted = {
    used: { ...run.used, steps: run.used.steps + 1 },
    // A subagent's request counts too, or an edit that it repeats would never land.
    told: [...new Set([...run.told, ...run.telling])],
    telling: [],
  }
  if (request.from === "aside") return counted
  return {
    ...counted,
    note: undefined,
    hold: undefined,
    planning: run.planning || request.plan === true,
    capped: request.capped === true,
    strikes: run.strikes + (request.badCalls ?? 0),
  }
}

export function endTurn(run: Run, { scope, progress }: TurnEnd): Change {
  const untold = scope?.filter((finding) => !wasTold(run, finding)) ?? []
  return {
    stalls: progress ? 0 : run.stalls,
    outageSince: undefined,
    findings: scope ? [...run.findings.filter((finding) => finding.kind === "test"), ...scope] : run.findings,
    note: { cause: "continue", objections: untold.length > 0 ? { findings: untold } : undefined },
  }
}

export function updateBrief(run: Run, fields: BriefFields): Change {
  const brief = withFields(run.brief, fields)
  const sameCheck = brief.check === run.brief.check
  return {
    brief,
    revision: run.revision + 1,
    detected: run.detected && sameCheck,
    // No tool has run after a check that could not, so a corrected one still shows how things stood at Start.
    baseline: run.baseline === "unrunnable" && !sameCheck ? "pending" : run.baseline,
    decision: brief.task === run.brief.task ? run.decision : undefined,
    // Accept answers the questions on screen, so those must be the brief's.
    detail: run.reason === "signoff" ? brief.signoff.join("\n") : run.detail,
  }
}

export function freshAttempt(run: Run, { findings, ownFiles }: Extract<Signal, { type: "resume" }>): Change {
  const rejected = new Set(underReview(run).map(warningFor))
  const putBack = findings.filter((finding) => rejected.has(warningFor(finding)) && ownFiles.includes(finding.file))
  const failure = run.reason === "repeat-failure" ? run.lastFailure : undefined
  return {
    revision: run.revision + 1,
    usedBefore: run.used,
    failures: 0,
    stalls: 0,
    strikes: 0,
    decision: undefined,
    baseline: run.baseline === "unrunnable" ? "skipped" : run.baseline,
    findings,
    note: { cause: "resume", from: run.reason, objections: { findings: putBack, failure } },
  }
}

/** The findings that the open review asks about. */
export function underReview(run: Run): Run["findings"] {
  return run.reason === "test-weakening" || run.reason === "scope-break" ? run.findings : []
}

export function acceptReview(run: Run): Change {
  const findings = underReview(run)
  const approved = new Set(findings.map(warningFor))
  return {
    accepted: [...run.accepted, ...findings],
    findings: run.findings.filter((finding) => !findings.includes(finding)),
    // A further change to an approved file is news again.
    told: run.told.filter((warning) => !approved.has(warning)),
    planning: run.planning && run.reason !== "plan",
    decision: run.decision && { ...run.decision, signed: run.reason === "signoff" },
    note: { cause: "accept", from: run.reason },
  }
}

export function recordBaseline(run: Run, check: CheckResult | undefined): Change {
  if (run.baseline !== "pending") return {}
  // It was denied or cancelled. Only a command that is not there yet may be done without.
  if (check?.outcome === "unrunnable" && check.exit === undefined) return { checking: false }
  return { checking: false, baseline: check?.outcome === "timeout" ? "failed" : (check?.outcome ?? "skipped") }
}

export function recordVerdict(run: Run, verdict: Verdict): Change {
  const failed = checkFailed(verdict)
  return {
    findings: verdict.files?.findings ?? [],
    failures: run.failures + (failed ? 1 : 0),
    lastFailure: failed ? verdict.check?.output : undefined,
  }
}

/** A claim refused for anything but its check is a failed decision; failed checks have their own limit. */
export function refuseClaim(run: Run, verdict: Verdict): Change {
  const objections = objectionsTo(run, verdict) ?? {}
  return { ...tell(run, objections), decision: undefined, strikes: checkFailed(verdict) ? 0 : run.strikes + 1 }
}

export function finish(run: Run, verdict: Verdict): Change {
  const unproven = unprovenBy(run, verdict)
  return { unproven, reason: unproven === "no-change" ? "no-change" : "success", detail: run.decision?.text }
}

export function relocate(_: Run, { directory, guarded }: Extract<Signal, { type: "moved" }>): Change {
  return {
    directory,
    guarded,
    baseline: "pending",
    permitted: undefined,
    findings: [],
    reason: "user",
    detail: "The session moved to another folder. Resume goes on from the files as they stand there.",
  }
}

/** What a run no longer waits for, once it has stopped running or its server has gone. */
export const NO_WAITS: Change = { asks: [], hold: undefined, outageSince: undefined, checking: false }
