// Everything that is stored, under keys that begin with the session's ID. Each value carries its format version.
import * as v from "valibot"
import { Row, RunSummary } from "../loop/log.ts"
import { Refusal } from "../loop/refusal.ts"
import { PHASES, Run } from "../loop/run.ts"
import { messageOf } from "../loop/text.ts"
import type { Context } from "./host.ts"

const VERSION = 1
const PAGE_SIZE = 1000

export const LoopRecord = v.object({
  phase: v.picklist(PHASES),
  run: Run,
  projectID: v.string(),
  /** The server process that last drove the loop. */
  pid: v.number(),
  /** Each session's totals as they were last counted. */
  meter: v.record(v.string(), v.object({ cost: v.number(), tokens: v.number() })),
})
export type LoopRecord = v.InferOutput<typeof LoopRecord>

/** What a loop leaves in a conversation. It outlives the loop. */
export const Traces = v.object({
  pins: v.array(v.object({ after: v.optional(v.string()), text: v.string() })),
  jobs: v.array(v.string()),
  /** The last turn was the loop's. The host may still try to resume it after a restart. */
  cutOff: v.optional(v.boolean()),
})
export type Traces = v.InferOutput<typeof Traces>

type Storage = Context["storage"]

function decode<Schema extends v.GenericSchema>(schema: Schema, value: unknown, what: string): v.InferOutput<Schema> {
  const version = v.is(v.object({ version: v.number() }), value) ? value.version : undefined
  const result = v.safeParse(schema, value)
  if (version === VERSION && result.success) return result.output
  const fault = version !== undefined && version > VERSION ? "was saved by a newer release of loop-bar" : "is damaged"
  throw new Refusal("storage", `${what} ${fault}. It has been kept as it is.`)
}

/** Turns a failure of the host's storage into a refusal that says so. */
async function using<Result>(work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    throw new Refusal("storage", `OpenCode's storage failed: ${messageOf(error)}`)
  })
}

async function entriesUnder(storage: Storage, prefix: string, after?: string) {
  const entries = []
  do {
    const page = await using(storage.scan({ prefix, after, limit: PAGE_SIZE }))
    entries.push(...page.entries)
    after = page.next
  } while (after !== undefined)
  return entries
}

/** The values that can be read, and a sentence for each that cannot. */
async function readAll<Schema extends v.GenericSchema>(storage: Storage, prefix: string, schema: Schema) {
  const values: v.InferOutput<Schema>[] = []
  const problems: string[] = []
  for (const { key, value } of await entriesUnder(storage, prefix)) {
    try {
      values.push(decode(schema, value, `The record ${key}`))
    } catch (error) {
      problems.push(messageOf(error))
    }
  }
  return { values, problems }
}

export function readAllLoops(storage: Storage) {
  return readAll(storage, "loop/", LoopRecord)
}

export function sessionStore(storage: Storage, sessionID: string) {
  const loopKey = `loop/${sessionID}`
  const own = `session/${sessionID}/`
  const rowKey = (runID: string, index: number) => `${own}log/${runID}/${String(index).padStart(8, "0")}`
  // The round trip drops `undefined`, which the host's storage does not take.
  const put = (key: string, value: object) =>
    using(storage.set(key, JSON.parse(JSON.stringify({ version: VERSION, ...value }))))
  const removeUnder = async (prefix: string) => {
    for (const { key } of await entriesUnder(storage, prefix)) await using(storage.remove(key))
  }
  async function read<Schema extends v.GenericSchema>(key: string, schema: Schema, what: string) {
    const value = await using(storage.get(key))
    return value === undefined ? undefined : decode(schema, value, what)
  }

  return {
    readLoop: () => read(loopKey, LoopRecord, "This session's loop"),
    saveLoop: (record: LoopRecord) => put(loopKey, record),
    removeLoop: () => using(storage.remove(loopKey)),
    /** Frees the session of a record that cannot be read, without losing it. */
    async setLoopAside() {
      const value = await using(storage.get(loopKey))
      if (value !== undefined) await using(storage.set(`${own}unreadable/${Date.now()}`, value))
      await using(storage.remove(loopKey))
    },

    readTraces: () => read(`${own}traces`, Traces, "This session's record"),
    saveTraces: (traces: Traces) => put(`${own}traces`, traces),

    addRow: (runID: string, index: number, row: Row) => put(rowKey(runID, index), row),
    countRows: async (runID: string) => (await entriesUnder(storage, `${own}log/${runID}/`)).length,
    async readRows(runID: string, from = 0) {
      const entries = await entriesUnder(storage, `${own}log/${runID}/`, from > 0 ? rowKey(runID, from - 1) : undefined)
      return entries.map(({ value }) => decode(Row, value, "A row of this run's log"))
    },

    saveRun: (run: RunSummary) => put(`${own}run/${run.runID}`, run),
    readRuns: () => readAll(storage, `${own}run/`, RunSummary),
    async removeRun(runID: string) {
      await removeUnder(`${own}log/${runID}/`)
      await using(storage.remove(`${own}run/${runID}`))
    },

    async removeAll() {
      await removeUnder(own)
      await using(storage.remove(loopKey))
    },
  }
}

export type SessionStore = ReturnType<typeof sessionStore>
