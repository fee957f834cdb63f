import type { Finding } from "./finding.ts"
import { formatAmount } from "./format.ts"
import type { Unproven } from "./loop.ts"
import type { Objections, Run } from "./run.ts"
import type { CheckResult, Decision, DecisionFault, Outcome, Verdict } from "./signals.ts"
import { plural } from "./text.ts"

/** The model is warned once about each file, and once that nothing changed. */
const UNCHANGED = "unchanged"
export const warningFor = (finding: Finding) => `${finding.kind}:${finding.file}`

export function wasTold(run: Run, finding: Finding): boolean {
  return run.told.includes(warningFor(finding))
}

export function tell(run: Run, { findings = [], unchanged }: Objections): Pick<Run, "telling"> {
  return { telling: [...new Set([...run.telling, ...findings.map(warningFor), ...(unchanged ? [UNCHANGED] : [])])] }
}

/** The findings for which an edit is refused: scope always, a weakened test until the model has heard of it. */
export function againstEdit(run: Run, findings: Finding[]): Finding[] {
  const outside = findings.filter((finding) => finding.kind === "scope")
  return outside.length > 0 ? outside : findings.filter((finding) => !wasTold(run, finding))
}

/** The outcome of a decision that hands the task back to the user. */
export function blocker({ decision }: Run): Outcome | undefined {
  if (!decision || decision.kind === "complete") return undefined
  return { reason: decision.kind === "blocked" ? "blocker" : "ambiguity", detail: decision.text }
}

/** Why a decision made in a running turn cannot be taken, if it cannot. */
export function decisionFault(run: Run, decision: Decision): DecisionFault | undefined {
  if (decision.runID !== run.runID) return "wrong-run"
  if (decision.revision !== run.revision) return "stale"
  if (!decision.text.trim()) return "blank"
  if (decision.kind === run.decision?.kind) return "repeated"
  if (decision.kind !== "complete") return undefined
  if (run.planning) return "planning"
  return decision.subagentWorking ? "subagent-working" : undefined
}

export function checkFailed({ check }: Verdict): boolean {
  return check?.outcome === "failed" || check?.outcome === "timeout"
}

export function cannotRun(run: Run, check: CheckResult): Outcome {
  const exit = check.exit === undefined ? "" : ` (exit ${check.exit})`
  return { reason: "error", detail: `The check cannot run${exit}: ${run.brief.check}\n${check.output}` }
}

/** A verdict that pauses the loop, whether it answers a claim or comes at the end of the turn. */
export function fatal(run: Run, verdict: Verdict): Outcome | undefined {
  if (verdict.check?.outcome === "unrunnable") return cannotRun(run, verdict.check)
  const failures = run.failures + 1
  if (!checkFailed(verdict) || failures < (run.brief.limits.failures ?? Infinity)) return undefined
  return { reason: "repeat-failure", detail: `${formatAmount("failures", failures)}.\n${verdict.check?.output}` }
}

/** What the model must hear before its claim can stand, if anything. */
export function objectionsTo(run: Run, verdict: Verdict): Objections | undefined {
  const { check, files, missingTests } = verdict
  const failure = checkFailed(verdict) ? check?.output : undefined
  const findings = files?.findings.filter((finding) => !wasTold(run, finding)) ?? []
  const unchanged = check?.outcome === "passed" && files?.changed === false && !run.told.includes(UNCHANGED)
  const any = failure !== undefined || unchanged || findings.length > 0 || missingTests.length > 0
  return any ? { failure, missingTests, findings, unchanged } : undefined
}

export function findingsReview(findings: Finding[]): Outcome {
  const tests = findings.filter((finding) => finding.kind === "test")
  const files = plural(new Set((tests.length > 0 ? tests : findings).map((finding) => finding.file)).size, "file")
  return tests.length > 0
    ? { reason: "test-weakening", detail: `Tests were weakened in ${files}.` }
    : { reason: "scope-break", detail: `${files} changed outside the allowed files.` }
}

/** Why a claim that stands is not proof, if it is not. */
export function unprovenBy(run: Run, { check, files }: Verdict): Unproven | undefined {
  if (check?.outcome !== "passed") return "no-check"
  if (!files) return "no-git"
  if (!files.changed) return "no-change"
  return run.detected && run.baseline === "passed" && !files.addedTests ? "nothing-new" : undefined
}
