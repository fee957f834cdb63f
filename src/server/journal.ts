import type { Changes, Row } from "../loop/log.ts"
import { isRunning, type State } from "../loop/run.ts"
import { loopOf } from "../loop/view.ts"
import type { Driver } from "./driver.ts"
import { logFault } from "./host.ts"
import { Turn } from "./turn.ts"

export const RUNS_KEPT = 20

/** Writes a run's log and the session's history. */
export class Journal {
  /** How many rows the current run has. */
  rows = 0
  turn: Turn | undefined
  private open = false
  private writing: Promise<unknown> = Promise.resolve()
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  /** Closes and opens turns as the machine moves. A turn that was cut short is closed by `closeTurn`, once it is paid for. */
  follow(before: State, after: State): void {
    if (after.run.runID !== before.run.runID) this.rows = 0
    if (!isRunning(after)) return
    const begun = after.run.used.turns !== before.run.used.turns || after.run.runID !== before.run.runID
    // A turn that the host began has its first step counted already.
    const steps = after.phase === "running.working" ? before.run.used.steps : after.run.used.steps
    const run = { ...after.run, used: { ...after.run.used, steps } }
    if (begun || after.phase === "running.holding" || after.phase === "running.closing") this.closeTurn(run)
    if (!begun && (this.open || after.phase !== "running.working")) return
    this.turn = new Turn(run, isRunning(before) ? this.turn : undefined)
    this.open = true
  }

  closeTurn(run = this.driver.run): void {
    if (this.open && this.turn) this.add(this.turn.row(run))
    this.open = false
  }

  /** The row is written in the background, so that no turn waits for it. */
  add(row: Row): void {
    const { sessionID, runID } = this.driver.run
    const index = this.rows++
    this.writing = this.writing
      .then(() => this.driver.store.addRow(runID, index, row))
      .then(() => this.driver.host.events.emit("logged", { sessionID, runID, index, row }))
      .catch(logFault)
  }

  async flushed(): Promise<void> {
    await this.writing
  }

  /** Puts a run that is done or stopped into the history. `last` is the phase that a stopped one had. */
  async archive({ run }: State, last: State["phase"], stopped: boolean, changes?: Changes): Promise<void> {
    const phase = !stopped ? "done" : last === "blocked" ? "blocked" : "paused.halted"
    await this.driver.store.saveRun({ ...loopOf({ phase, run }), stopped, changes })
  }

  async prune(): Promise<void> {
    const { values } = await this.driver.store.readRuns()
    const oldest = values.sort((a, b) => b.startedAt - a.startedAt).slice(RUNS_KEPT)
    for (const { runID } of oldest) await this.driver.store.removeRun(runID)
  }
}
