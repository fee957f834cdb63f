import * as v from "valibot"
import { Brief } from "./brief.ts"
import { Finding } from "./finding.ts"
import { DEFAULT_LIMITS } from "./limits.ts"
import { Reason, Unproven, Usage, Wait } from "./loop.ts"

export const DecisionKind = v.picklist(["complete", "blocked", "ambiguous"])
export type DecisionKind = v.InferOutput<typeof DecisionKind>

/** What stands between the model and the end of the run. */
export const Objections = v.object({
  /** The end of a failed check's output. */
  failure: v.optional(v.string()),
  missingTests: v.optional(v.array(v.string())),
  findings: v.optional(v.array(Finding)),
  unchanged: v.optional(v.boolean()),
})
export type Objections = v.InferOutput<typeof Objections>

/** Why the next turn begins. `from` is the reason that the user resumed or accepted. */
export const Note = v.object({
  cause: v.picklist(["start", "continue", "resume", "accept"]),
  from: v.optional(Reason),
  objections: v.optional(Objections),
})
export type Note = v.InferOutput<typeof Note>

/** The machine's context: all that the rules need to know about a run. */
export const Run = v.object({
  sessionID: v.string(),
  runID: v.string(),
  revision: v.number(),
  directory: v.string(),
  brief: Brief,
  detected: v.boolean(),
  /** The folder is in a git repository. */
  guarded: v.boolean(),
  /** Another loop was running in the folder at Start. */
  shared: v.boolean(),
  unpriced: v.boolean(),
  startedAt: v.number(),
  now: v.number(),

  used: Usage,
  /** `used` as it stood when this attempt began. */
  usedBefore: Usage,
  failures: v.number(),
  /** Turns in a row without progress. */
  stalls: v.number(),
  /** Failed decisions in a row. */
  strikes: v.number(),

  /** How the check at Start went. */
  baseline: v.picklist(["pending", "passed", "failed", "unrunnable", "skipped"]),
  /** The check command that has been allowed to run. */
  permitted: v.optional(v.string()),
  checking: v.boolean(),
  planning: v.boolean(),
  /** The agent's own step cap is ending this turn. */
  capped: v.boolean(),
  note: v.optional(Note),
  /** An accepted decision. It takes effect when the turn ends. */
  decision: v.optional(v.object({ kind: DecisionKind, text: v.string(), signed: v.optional(v.boolean()) })),
  lastFailure: v.optional(v.string()),

  /** Permissions and questions that are open. */
  asks: v.array(v.object({ ...Wait.entries, id: v.string() })),
  hold: v.optional(Wait),
  /** Background commands that have held the loop once. */
  held: v.array(v.string()),
  outageSince: v.optional(v.number()),

  /** Warnings that the model has read, and those that its next request will carry. */
  told: v.array(v.string()),
  telling: v.array(v.string()),
  findings: v.array(Finding),
  accepted: v.array(Finding),

  reason: v.optional(Reason),
  detail: v.optional(v.string()),
  unproven: v.optional(Unproven),
})
export type Run = v.InferOutput<typeof Run>

export type NewRun = Pick<
  Run,
  "sessionID" | "runID" | "directory" | "brief" | "detected" | "guarded" | "shared" | "planning" | "now"
>

const NOTHING_USED: Usage = { turns: 0, steps: 0, minutes: 0, cost: 0, tokens: 0 }

export function newRun(given: NewRun): Run {
  return {
    ...given,
    revision: 1,
    unpriced: false,
    startedAt: given.now,
    used: NOTHING_USED,
    usedBefore: NOTHING_USED,
    failures: 0,
    stalls: 0,
    strikes: 0,
    baseline: "pending",
    checking: false,
    capped: false,
    asks: [],
    held: [],
    told: [],
    telling: [],
    findings: [],
    accepted: [],
  }
}

/** The context of a session that has no loop. */
export const NO_RUN = newRun({
  sessionID: "",
  runID: "",
  directory: "",
  brief: { task: "", check: "", files: [], tests: [], signoff: [], limits: DEFAULT_LIMITS },
  detected: false,
  guarded: false,
  shared: false,
  planning: false,
  now: 0,
})

/** The states that the machine rests in, as they are stored. */
export const PHASES = [
  "none",
  "running.starting",
  "running.working",
  "running.judging",
  "running.closing",
  "running.holding",
  "paused.halted",
  "paused.review",
  "blocked",
  "done",
] as const
export type Phase = (typeof PHASES)[number]

export interface State {
  phase: Phase
  run: Run
}

export const NO_LOOP: State = { phase: "none", run: NO_RUN }

export function isRunning({ phase }: State): boolean {
  return phase.startsWith("running")
}
