import { mayOverlap } from "../../loop/patterns.ts"
import type { Task } from "./tasks.ts"

/**
 * Runs `work` for each task whose needs are in `merged`, `jobs` at a time, and never two whose files may overlap.
 * `work` adds to `merged`, and does not throw.
 */
export async function schedule(
  tasks: Task[],
  { jobs, merged, signal }: { jobs: number; merged: Set<string>; signal: AbortSignal },
  work: (task: Task) => Promise<void>,
): Promise<void> {
  const waiting = new Set(tasks.filter(({ name }) => !merged.has(name)))
  const running = new Map<Task, Promise<unknown>>()
  const canStart = ({ needs, fields }: Task) =>
    needs.every((need) => merged.has(need)) &&
    ![...running.keys()].some((other) => mayOverlap(fields.files ?? [], other.fields.files ?? []))

  for (;;) {
    for (const task of waiting) {
      if (signal.aborted || running.size >= jobs) break
      if (!canStart(task)) continue
      waiting.delete(task)
      running.set(
        task,
        work(task).then(() => running.delete(task)),
      )
    }
    if (running.size === 0) return
    await Promise.race(running.values())
  }
}
