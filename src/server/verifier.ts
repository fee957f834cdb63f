import { setTimeout as sleep } from "node:timers/promises"
import { differences, type Scan } from "../guard/scan.ts"
import type { Finding } from "../loop/finding.ts"
import type { Changes, CheckRow } from "../loop/log.ts"
import { allowedBy } from "../loop/patterns.ts"
import { Queue } from "../loop/queue.ts"
import type { Run } from "../loop/run.ts"
import type { CheckResult, Effect, Signal, Verdict } from "../loop/signals.ts"
import { messageOf } from "../loop/text.ts"
import { newCheckID, runCheck } from "./check.ts"
import type { Driver } from "./driver.ts"
import { logFault } from "./host.ts"
import { removeFolder, Workspace } from "./workspace.ts"

/** Starting a process blocks the host for a few milliseconds, so the first model request is let out before that. */
const HEAD_START_MS = 20
const MAX_UNSTEADY_RUNS = 3
const UNSTEADY: CheckResult = {
  outcome: "failed",
  output: "Files kept changing while the check ran, so its pass proves nothing.",
}

/** Gathers the facts that the machine judges by: the check's result, and what the guards find. */
export class Verifier {
  /** The call ID of the check that is under way. */
  checkID: string | undefined
  /** The files as the last pass left them. Any tool that can write voids it, as it may have written an ignored file. */
  pass: { command: string; check: CheckResult; scan: Scan } | undefined
  private workspace: Workspace | undefined
  private readonly queue = new Queue()
  /** Work that tools must wait for, up to the machine's answer to it. */
  private readonly pending = new Set<Promise<unknown>>()
  private preparing = new AbortController()
  private judging = new AbortController()
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  async settled(): Promise<void> {
    while (this.pending.size > 0) await Promise.allSettled(this.pending)
  }

  /** Runs `work` in turn, and gives its result to the machine unless it was cancelled meanwhile. */
  private report(signal: AbortSignal, work: () => Promise<Signal>): Promise<Effect[]> {
    const reported = this.queue
      .run(work)
      .catch((error: unknown): Signal => ({ type: "fault", message: `The guards failed: ${messageOf(error)}` }))
      .then((result) => this.driver.dispatch(result, () => !signal.aborted))
      .finally(() => this.pending.delete(reported))
    this.pending.add(reported)
    return reported
  }

  private async opened({ guarded, sessionID, directory }: Run): Promise<Workspace | undefined> {
    return guarded ? (this.workspace ??= await Workspace.open(sessionID, directory)) : undefined
  }

  prepare(approve: string[]): void {
    this.preparing.abort()
    const { signal } = (this.preparing = new AbortController())
    const { run } = this.driver
    void this.report(signal, async () => {
      if (run.baseline === "pending")
        return { type: "prepared", runID: run.runID, check: await this.begin(run, signal) }
      const workspace = await this.opened(run)
      await workspace?.snapshot.resume()
      await workspace?.snapshot.approve(approve)
      return { type: "prepared", runID: run.runID }
    })
  }

  /** No tool has run yet, so whatever changes during the first check is not the agent's. */
  private async begin(run: Run, signal: AbortSignal): Promise<CheckResult | undefined> {
    this.pass = this.workspace = undefined
    await sleep(HEAD_START_MS)
    const workspace = (this.workspace = run.guarded ? await Workspace.take(run.sessionID, run.directory) : undefined)
    if (!run.brief.check) return undefined
    const check = await this.check(run, "start", signal)
    const scan = (await workspace?.snapshot.scan()) ?? {}
    await workspace?.checkRan({}, scan)
    await workspace?.snapshot.approve(Object.keys(scan))
    return check
  }

  private async check(run: Run, occasion: CheckRow["occasion"], signal: AbortSignal): Promise<CheckResult> {
    signal.throwIfAborted()
    const { driver } = this
    const command = run.brief.check
    let at = Date.now()
    const onStart = () => {
      at = Date.now()
      void driver.dispatch({ type: "check.started", command }, () => !signal.aborted)
    }
    const id = (this.checkID = newCheckID())
    const result = await runCheck(driver.host.ctx, run, { id, agent: driver.agent, signal, onStart }).finally(() => {
      this.checkID = undefined
      driver.asks.dropWhere((ask) => ask.callID === id)
    })
    signal.throwIfAborted()
    driver.journal.add({ kind: "check", occasion, at, seconds: (Date.now() - at) / 1000, command, ...result })
    return result
  }

  /** Examines the claim. Resolves to the effects of the machine's answer. */
  async judge(occasion: "claim" | "recheck"): Promise<Effect[]> {
    this.judging.abort()
    const { signal } = (this.judging = new AbortController())
    const { run } = this.driver
    // The calls of one step run together, and the claim may rest on an edit beside it.
    if (occasion === "claim") await this.driver.jobs.noCalls()
    return this.report(signal, async () => {
      const verdict = await this.verdict(run, occasion, signal)
      return { type: "judged", runID: run.runID, revision: run.revision, verdict }
    })
  }

  private async verdict(run: Run, occasion: "claim" | "recheck", signal: AbortSignal): Promise<Verdict> {
    signal.throwIfAborted()
    const workspace = await this.opened(run)
    const { check, scan } = await this.prove(run, occasion, signal)
    if (!workspace) {
      const { missingTestsIn } = await import("./named-tests.ts")
      return { check, missingTests: await missingTestsIn(run.directory, run.brief.tests) }
    }
    const { findings, missingTests, addedTests } = await workspace.snapshot.review(scan, run.brief)
    const changed = Object.keys(workspace.withoutByProducts(scan)).length > 0
    return { check, missingTests, files: { changed, addedTests, findings: workspace.standing(scan, findings) } }
  }

  /** The check's result for the files as they now stand. */
  private async prove(run: Run, occasion: "claim" | "recheck", signal: AbortSignal) {
    const { workspace, pass } = this
    const command = run.brief.check
    const look = async () => (await workspace?.snapshot.scan()) ?? {}
    let scan = await look()
    if (!command) return { check: undefined, scan }
    if (occasion === "recheck" && pass?.command === command && differences(pass.scan, scan).length === 0) return pass
    this.pass = undefined
    for (let runs = 0; runs < MAX_UNSTEADY_RUNS; runs++) {
      const check = await this.check(run, runs === 0 ? occasion : "recheck", signal)
      const before = scan
      scan = await look()
      const steady = (await workspace?.checkRan(before, scan)) ?? true
      if (check.outcome !== "passed") return { check, scan }
      if (steady) return (this.pass = { command, check, scan })
    }
    return { check: UNSTEADY, scan }
  }

  cancelJudging(): void {
    this.judging.abort()
  }

  cancel(): void {
    this.preparing.abort()
    this.judging.abort()
  }

  /** The findings that an edit would make. `path` is from the session's folder. */
  async judgeEdit(path: string, patch: string | undefined): Promise<Finding[]> {
    const { brief } = this.driver.run
    if (!allowedBy(brief.files)(path)) return [{ kind: "scope", file: path, what: `outside ${brief.files.join(", ")}` }]
    return patch && this.workspace ? this.workspace.snapshot.judgeEdit(path, patch, brief.check) : []
  }

  agentChanged(paths: string[]): void {
    for (const path of paths) this.workspace?.byAgent.add(path)
  }

  /** The scope findings at the end of a turn. The tree is scanned only if the host's list of changes gives cause. */
  async scope(changed: Set<string>): Promise<Finding[] | undefined> {
    const { workspace } = this
    const { brief, findings } = this.driver.run
    if (!workspace) return undefined
    if (changed.size > 0) this.queue.run(() => workspace.save()).catch(logFault)
    const allowed = allowedBy(brief.files)
    if ([...changed].every(allowed) && !findings.some(({ kind }) => kind === "scope")) return undefined
    const scan = await workspace.snapshot.scan()
    return workspace.standing(scan, await workspace.snapshot.reviewScope(scan, brief.files))
  }

  /** The snapshot, if the run has got as far as taking one. */
  private async taken(): Promise<Workspace | undefined> {
    return this.driver.run.baseline === "pending" ? undefined : this.opened(this.driver.run)
  }

  /** The files among the findings that the agent's steps changed. */
  async ownFiles(): Promise<string[]> {
    const workspace = await this.taken().catch(logFault)
    return this.driver.run.findings.map(({ file }) => file).filter((file) => workspace?.byAgent.has(file))
  }

  /** From here on, what changes is the user's own work. */
  pause(): Promise<void> {
    return this.queue.run(async () => {
      const workspace = await this.taken()
      await Promise.all([workspace?.snapshot.pause(), workspace?.save()])
    })
  }

  /** What the run changed. It does not wait for a check. A finished run's last pass already shows how the files stand. */
  async describe(scan?: Scan): Promise<Changes | undefined> {
    const workspace = await this.taken()
    return workspace?.snapshot.describe(workspace.withoutByProducts(scan ?? (await workspace.snapshot.scan())))
  }

  /** Lets go of the snapshot. It stays on disk unless `remove` is set. */
  close({ remove }: { remove: boolean }): Promise<void> {
    return this.queue.run(async () => {
      this.pass = this.workspace = undefined
      if (remove) await removeFolder(this.driver.sessionID)
    })
  }
}
