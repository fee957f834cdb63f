import * as v from "valibot"
import { Loop } from "./loop.ts"

const timed = { at: v.number(), seconds: v.number() }

export const TurnRow = v.object({
  kind: v.literal("turn"),
  turn: v.number(),
  ...timed,
  steps: v.number(),
  cost: v.number(),
  /** The first of the files that the turn changed; `fileCount` counts them all. */
  files: v.array(v.string()),
  fileCount: v.number(),
  /** The last of the turn's shell commands. */
  commands: v.array(v.object({ command: v.string(), exit: v.optional(v.number()) })),
  /** The model's last words in the turn. */
  said: v.string(),
})
export type TurnRow = v.InferOutput<typeof TurnRow>

export const CheckRow = v.object({
  kind: v.literal("check"),
  occasion: v.picklist(["start", "claim", "recheck"]),
  ...timed,
  command: v.string(),
  outcome: v.picklist(["passed", "failed", "timeout", "unrunnable"]),
  exit: v.optional(v.number()),
  /** The end of the output. */
  output: v.string(),
})
export type CheckRow = v.InferOutput<typeof CheckRow>

export const Row = v.variant("kind", [TurnRow, CheckRow])
export type Row = v.InferOutput<typeof Row>

/** What a run did to the files. */
export const Changes = v.object({
  files: v.array(
    v.object({ path: v.string(), status: v.picklist(["added", "modified", "deleted"]), testOrConfig: v.boolean() }),
  ),
  dependencies: v.array(v.string()),
  todos: v.array(v.object({ file: v.string(), line: v.number(), text: v.string() })),
})
export type Changes = v.InferOutput<typeof Changes>

/** A run in a session's history: the loop as it last stood. `changes` is kept once it has ended, in a git repository. */
export const RunSummary = v.object({ ...Loop.entries, stopped: v.boolean(), changes: v.optional(Changes) })
export type RunSummary = v.InferOutput<typeof RunSummary>

export const PastRun = v.object({ ...RunSummary.entries, log: v.array(Row) })
export type PastRun = v.InferOutput<typeof PastRun>
