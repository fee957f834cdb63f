// The words for a loop's status, shared by the bar, the command line and the report.
import { formatAmount, formatCost, formatMinutes, formatTokens, MS_PER_MINUTE } from "./format.ts"
import { DEFAULT_LIMITS, LIMIT_NAMES, type Limits } from "./limits.ts"
import type { Finding } from "./finding.ts"
import type { Loop, Reason, Unproven, Wait } from "./loop.ts"
import { oneLine } from "./text.ts"

const REASONS: Record<Reason, { label: string; advice: string }> = {
  success: { label: "", advice: "" },
  "no-change": { label: "nothing changed", advice: "Check whether the task was already done." },
  user: { label: "by you", advice: "Resume goes on." },
  budget: { label: "limit reached", advice: "Resume gives a fresh allowance." },
  stalled: { label: "stalled", advice: "Make the task clearer, then Resume." },
  "repeat-failure": { label: "the check keeps failing", advice: "Add a hint to the task, or Resume to try again." },
  "test-weakening": { label: "tests were weakened", advice: "Accept approves the changes. Resume has them put back." },
  "scope-break": { label: "files out of scope", advice: "Accept approves the changes. Resume has them put back." },
  plan: { label: "plan ready", advice: "Accept carries it out in Build. Resume asks for a new plan." },
  signoff: { label: "sign-off", advice: "Accept ends the run. Resume sends it back." },
  error: { label: "error", advice: "Fix the cause, then Resume." },
  restart: { label: "server restarted", advice: "Nothing is lost. Resume goes on." },
  blocker: { label: "something is missing", advice: "Supply it, or Update the task, then Resume." },
  ambiguity: { label: "needs your answer", advice: "Update the task or answer in chat, then Resume." },
}

export const UNPROVEN: Record<Unproven, string> = {
  "no-check": "there was no check",
  "no-git": "it is not a git repository",
  "no-change": "nothing changed",
  "nothing-new": "the check already passed at Start and no test was added",
}

/** One word: "Running", "Paused", "Blocked", "Verified" or "Claimed". */
export function stateLabel(loop: Loop): string {
  if (loop.state === "done") return loop.verified ? "Verified" : "Claimed"
  return { running: "Running", paused: "Paused", blocked: "Blocked" }[loop.state]
}

function waitingText(wait: Wait, now: number): string {
  const since = formatMinutes(Math.max(0, now - wait.since) / MS_PER_MINUTE)
  const what = oneLine(wait.what, 200)
  if (wait.for !== "provider")
    return `waiting ${since} for ${wait.for === "question" ? "your answer" : wait.for}: ${what}`
  const next = formatMinutes(Math.max(0, (wait.until ?? now) - now) / MS_PER_MINUTE)
  return `waiting ${since} for the provider, next try in ${next}: ${what}`
}

/** What a running loop is doing, or why it is not running. */
export function situation(loop: Loop, now: number): string {
  if (loop.waiting) return waitingText(loop.waiting, now)
  if (loop.activity === "checking") return `checking ${oneLine(loop.brief.check, 200)}`
  if (loop.unproven) return `not verified: ${UNPROVEN[loop.unproven]}`
  if (loop.verified) return `${oneLine(loop.brief.check, 200)} passed`
  return loop.reason ? REASONS[loop.reason].label : "working"
}

/** What the user can do about a loop that has stopped. Empty when nothing is needed. */
export function advice(loop: Loop): string {
  return loop.reason ? REASONS[loop.reason].advice : ""
}

/** Use against each limit in this attempt, such as "turn 3/50" and "$0.42/$25". A finished run shows its totals. */
export function usageParts(loop: Loop): Record<"turns" | "steps" | "minutes" | "cost" | "tokens", string> {
  const use = loop.state === "done" ? loop.used : loop.attempt
  const part = (name: keyof Loop["used"], format: (amount: number) => string) => {
    const limit = loop.state === "done" ? null : loop.brief.limits[name]
    return limit === null ? format(use[name]) : `${format(use[name])}/${format(limit)}`
  }
  const done = loop.state === "done"
  return {
    turns: done ? formatAmount("turns", use.turns) : `turn ${part("turns", String)}`,
    steps: done ? formatAmount("steps", use.steps) : `step ${part("steps", String)}`,
    minutes: part("minutes", formatMinutes),
    cost: part("cost", formatCost),
    tokens: `${part("tokens", formatTokens)} tokens`,
  }
}

export function limitText(limits: Limits, name: keyof Limits): string {
  return limits[name] === null ? `no ${name} limit` : formatAmount(name, limits[name])
}

/** "50 turns, 4h, $25", and any other limit that is not at its default. */
export function limitsText(limits: Limits): string {
  const always: string[] = ["turns", "minutes", "cost"]
  return LIMIT_NAMES.filter((name) => always.includes(name) || limits[name] !== DEFAULT_LIMITS[name])
    .map((name) => limitText(limits, name))
    .join(", ")
}

export function findingText({ file, line, what }: Finding): string {
  return oneLine(`${file}${line === undefined ? "" : `:${line}`} ${what}`)
}
