import type { Rpc } from "@opencode/plugin/rpc"
import * as v from "valibot"
import type { BriefInput } from "./brief.ts"
import { Limits } from "./limits.ts"
import { PastRun, Row } from "./log.ts"
import { Loop } from "./loop.ts"
import { Keys } from "./options.ts"
import type { Refusal } from "./refusal.ts"

export type { Brief, BriefInput } from "./brief.ts"
export type { Finding } from "./finding.ts"
export type { PastRun, Row } from "./log.ts"
export type { Loop, Reason } from "./loop.ts"

const NoData = v.optional(v.object({}))
const errors = {
  invalid_input: NoData,
  not_allowed: NoData,
  other_server: NoData,
  storage: NoData,
} satisfies Record<Refusal["type"], unknown>

const input = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, ({ expected, received }) =>
    expected === "never" ? `Unknown field ${received}.` : `The input must be an object with ${expected}.`,
  )
const sessionID = v.string("sessionID must be text.")
const runID = v.optional(v.string("runID must be text."))
// The handler reads the brief, so that a bad one is a declared error that names the field.
const brief = v.custom<BriefInput>(() => true)

const maybeLoop = v.object({ loop: v.nullable(Loop) })
const control = { input: input({ sessionID }), output: maybeLoop, errors }
const edit = { input: input({ sessionID, brief }), output: v.object({ loop: Loop }), errors }

/** What a new brief starts from in a folder. With a bad plugin option, `problem` names it and the rest is built in. */
export const Defaults = v.object({
  check: v.string(),
  detected: v.boolean(),
  limits: Limits,
  keys: Keys,
  guarded: v.boolean(),
  problem: v.optional(v.string()),
})
export type Defaults = v.InferOutput<typeof Defaults>

/** A plain object, because nothing supplies `@opencode/plugin` to a script or to the command line. */
export const LoopBar = {
  id: "loop-bar",
  methods: {
    start: edit,
    update: edit,
    pause: control,
    resume: control,
    accept: control,
    stop: control,
    status: control,
    list: {
      input: v.optional(input({})),
      output: v.object({ loops: v.array(Loop), problems: v.array(v.string()) }),
      errors,
    },
    history: {
      input: input({ sessionID, logs: v.optional(v.boolean("logs must be true or false.")) }),
      output: v.object({ runs: v.array(PastRun), problems: v.array(v.string()) }),
      errors,
    },
    log: {
      input: input({ sessionID, runID, from: v.optional(v.number("from must be a number.")) }),
      output: v.object({ rows: v.array(Row) }),
      errors,
    },
    report: { input: input({ sessionID, runID }), output: v.object({ markdown: v.string() }), errors },
    defaults: { input: v.optional(input({})), output: Defaults, errors },
  },
  events: {
    changed: { schema: v.object({ sessionID, loop: v.nullable(Loop) }) },
    logged: { schema: v.object({ sessionID, runID: v.string(), index: v.number(), row: Row }) },
  },
} as const satisfies Rpc.PortableDefinition

export default LoopBar
