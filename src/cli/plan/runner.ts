import { formatCost } from "../../loop/format.ts"
import type { Loop } from "../../loop/loop.ts"
import { Queue } from "../../loop/queue.ts"
import { messageOf } from "../../loop/text.ts"
import { EXIT } from "../exit.ts"
import { loopRow, progress, type ProgressRow, statusLine } from "../output.ts"
import { carryOut } from "./attempt.ts"
import type { Context } from "./context.ts"
import { merge, removeTrials, tidy } from "./merge.ts"
import { schedule } from "./schedule.ts"
import type { Task } from "./tasks.ts"

export interface TaskResult {
  name: string
  merged: boolean
  /** For a task that is left over, or whose worktree is kept though it is merged. */
  why?: string
  needsPerson?: boolean
  sessionID?: string
  worktree?: string
}

function table(tasks: Task[]) {
  const display = progress()
  const width = Math.max(...tasks.map(({ name }) => name.length))
  const rows = new Map<string, ProgressRow>(tasks.map(({ name }) => [name, { text: "Waiting", key: "" }]))
  return {
    set(task: Task, row: ProgressRow | string) {
      rows.set(task.name, typeof row === "string" ? { text: row, key: row } : row)
      display.show([...rows].map(([name, { text, key }]) => ({ text: `${name.padEnd(width)}  ${text}`, key })))
    },
    clear: () => display.clear(),
  }
}

/** Adds up what the loops have cost since this runner first saw them, and aborts at the limit. */
function costMeter(limit: number | null) {
  const controller = new AbortController()
  const seen = new Map<string, number>()
  let total = 0
  return {
    signal: controller.signal,
    total: () => total,
    add({ runID, used }: Loop) {
      total += used.cost - (seen.get(runID) ?? used.cost)
      seen.set(runID, used.cost)
      if (limit !== null && total >= limit) controller.abort(`the plan reached its cost limit of ${formatCost(limit)}`)
    },
  }
}

export async function runPlan(given: Context, tasks: Task[], options: { jobs: number; maxCost: number | null }) {
  const meter = costMeter(options.maxCost)
  const signal = AbortSignal.any([given.signal, meter.signal])
  // Work that is verified is merged even when the money has run out: that costs none.
  const context = { ...given, signal }
  const { repository, store, client } = context
  const rows = table(tasks)
  const merged = new Set<string>()
  const leftOver = new Map<string, Pick<TaskResult, "why" | "needsPerson">>()
  const kept = new Map<string, Pick<TaskResult, "why" | "worktree"> | undefined>()
  const oneMergeAtATime = new Queue()

  async function finish(task: Task) {
    kept.set(task.name, await tidy(context, task))
    merged.add(task.name)
    rows.set(task, "Merged")
  }

  function leave(task: Task, why: string, needsPerson = false) {
    leftOver.set(task.name, { why, needsPerson })
    rows.set(task, why.split("\n", 1).join())
  }

  async function work(task: Task) {
    rows.set(task, "Preparing")
    const { loop, exit, unanswered } = await carryOut(context, task, (latest) => {
      meter.add(latest)
      rows.set(task, loopRow(latest))
    })
    if (!loop) return leave(task, "Its loop was stopped.")
    if (unanswered) return leave(task, `Paused while ${unanswered}`, true)
    if (loop.reason === "user") signal.throwIfAborted()
    if (!loop.verified) return leave(task, `${statusLine(loop)}\n${loop.detail ?? ""}`.trim(), exit === EXIT.person)
    rows.set(task, "Merging")
    await oneMergeAtATime.run(() => merge(given, task, loop))
    await finish(task)
  }

  await removeTrials(context)
  for (const task of await repository.merged(tasks)) await finish(task)
  // Tasks that were begun come first: a killed runner's loops may still be running.
  const order = tasks.toSorted((a, b) => Number(!store.read(a.name)) - Number(!store.read(b.name)))
  await schedule(order, { jobs: options.jobs, merged, signal }, (task) =>
    work(task).catch((error: unknown) =>
      leave(task, error === signal.reason ? `Paused: ${signal.reason}.` : messageOf(error)),
    ),
  )
  rows.clear()

  const results: TaskResult[] = []
  for (const { name, needs } of tasks) {
    const { session, worktree } = store.read(name) ?? {}
    // A killed runner's loop that this one never reached is paused too. A refusal means that it was not running.
    if (signal.aborted && session && !leftOver.has(name)) await client.control(session, "pause").catch(() => {})
    const missing = needs.filter((need) => !merged.has(need))
    const why = missing.length > 0 ? `Not started: it needs ${missing.join(", ")}.` : `Not started: ${signal.reason}.`
    const left = { why, ...leftOver.get(name), sessionID: session?.sessionID, worktree }
    results.push(merged.has(name) ? { name, merged: true, ...kept.get(name) } : { name, merged: false, ...left })
  }
  return { branch: repository.branch, cost: meter.total(), tasks: results }
}
