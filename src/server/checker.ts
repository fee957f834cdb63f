import { differences, type Scan } from "../guard/scan.ts"
import type { CheckRow } from "../loop/log.ts"
import type { Run } from "../loop/run.ts"
import type { CheckResult } from "../loop/signals.ts"
import { newCheckID, runCheck } from "./check.ts"
import type { Driver } from "./driver.ts"
import type { Workspace } from "./workspace.ts"

const MAX_UNSTEADY_RUNS = 3
const FILES_NAMED = 10

function unsteady(paths: string[]): CheckResult {
  const names = paths.slice(0, FILES_NAMED).join(", ")
  return {
    outcome: "failed",
    output: `These files kept changing while the check ran, so its pass proves nothing: ${names}`,
  }
}

/** Runs a loop's check, and makes sure that a pass is about the files as they stand. */
export class Checker {
  /** The call ID of the check that is under way. */
  callID: string | undefined
  /** The files as the last pass left them. Any tool that can write voids it, as it may have written an ignored file. */
  pass: { command: string; check: CheckResult; scan: Scan } | undefined
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  async run(run: Run, occasion: CheckRow["occasion"], signal: AbortSignal): Promise<CheckResult> {
    signal.throwIfAborted()
    const { driver } = this
    const command = run.brief.check
    let at = Date.now()
    const onStart = () => {
      at = Date.now()
      void driver.dispatch({ type: "check.started", command }, () => !signal.aborted)
    }
    const id = (this.callID = newCheckID())
    const onBackground = (shellID: string) => void driver.jobs.launched.add(shellID)
    const call = { id, agent: driver.agent, signal, onStart, onBackground }
    const result = await runCheck(driver.host.ctx, run, call).finally(() => {
      this.callID = undefined
      driver.asks.dropWhere((ask) => ask.callID === id)
    })
    signal.throwIfAborted()
    driver.journal.add({ kind: "check", occasion, at, seconds: (Date.now() - at) / 1000, command, ...result })
    return result
  }

  /** The check's result for the files as they now stand. */
  async prove(run: Run, workspace: Workspace | undefined, occasion: "claim" | "recheck", signal: AbortSignal) {
    const { pass } = this
    const command = run.brief.check
    const look = async () => (await workspace?.snapshot.scan()) ?? {}
    let scan = await look()
    if (!command) return { check: undefined, scan }
    if (occasion === "recheck" && pass?.command === command && differences(pass.scan, scan).length === 0) return pass
    this.pass = undefined
    const crowded = this.driver.jobs.commands.size > 0
    let unexplained: string[] = []
    for (let runs = 0; runs < MAX_UNSTEADY_RUNS; runs++) {
      // A check that is cut short has written files too.
      const check = await this.run(run, runs === 0 ? occasion : "recheck", signal).finally(async () => {
        const before = scan
        scan = await look()
        unexplained = (await workspace?.checkRan(before, scan, { crowded, lastTime: unexplained })) ?? []
      })
      if (check.outcome !== "passed") return { check, scan }
      if (unexplained.length === 0) return (this.pass = { command, check, scan })
    }
    return { check: unsteady(unexplained), scan }
  }
}
