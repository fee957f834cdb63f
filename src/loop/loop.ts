import * as v from "valibot"
import { Brief } from "./brief.ts"
import { Finding } from "./finding.ts"

export const Reason = v.picklist([
  "success",
  "no-change",
  "user",
  "budget",
  "stalled",
  "repeat-failure",
  "test-weakening",
  "scope-break",
  "plan",
  "signoff",
  "error",
  "restart",
  "blocker",
  "ambiguity",
])
export type Reason = v.InferOutput<typeof Reason>

export const Usage = v.object({
  turns: v.number(),
  steps: v.number(),
  minutes: v.number(),
  cost: v.number(),
  tokens: v.number(),
})
export type Usage = v.InferOutput<typeof Usage>

/** Why a finished run is only claimed. `nothing-new`: a detected check passed at Start and the run added no test. */
export const Unproven = v.picklist(["no-check", "no-git", "no-change", "nothing-new"])
export type Unproven = v.InferOutput<typeof Unproven>

/** What a running loop waits for. Times are milliseconds since the epoch; at `until` it goes on by itself. */
export const Wait = v.object({
  for: v.picklist(["permission", "question", "subagent", "command", "provider"]),
  what: v.string(),
  since: v.number(),
  until: v.optional(v.number()),
})
export type Wait = v.InferOutput<typeof Wait>

/** A loop as the RPC shows it. */
export const Loop = v.object({
  sessionID: v.string(),
  runID: v.string(),
  revision: v.number(),
  state: v.picklist(["running", "paused", "blocked", "done"]),
  activity: v.optional(v.picklist(["working", "checking", "waiting"])),
  reason: v.optional(Reason),
  detail: v.optional(v.string()),
  verified: v.boolean(),
  brief: Brief,
  used: Usage,
  findings: v.array(Finding),
  /** Use since Start or the last Resume, which is what the limits apply to. */
  attempt: v.object({ ...Usage.entries, failures: v.number() }),
  accepted: v.array(Finding),
  waiting: v.optional(Wait),
  unproven: v.optional(Unproven),
  /** The check was found in the project, not given by the user. */
  detected: v.boolean(),
  /** Sentences to show beside the loop: the guards are off, the model has no price, another loop shares the folder. */
  notices: v.array(v.string()),
  directory: v.string(),
  startedAt: v.number(),
  /** When the figures were taken. It never goes back, so of two copies of a loop the later one is the truth. */
  updatedAt: v.number(),
})
export type Loop = v.InferOutput<typeof Loop>
