import { setTimeout as sleep } from "node:timers/promises"
import type { Scan } from "../guard/scan.ts"
import type { Finding } from "../loop/finding.ts"
import type { Changes } from "../loop/log.ts"
import { allowedBy } from "../loop/patterns.ts"
import { Queue } from "../loop/queue.ts"
import type { Run } from "../loop/run.ts"
import type { CheckResult, Effect, Signal, Verdict } from "../loop/signals.ts"
import { messageOf } from "../loop/text.ts"
import type { Driver } from "./driver.ts"
import { logFault } from "./host.ts"
import { removeFolder, Workspace } from "./workspace.ts"

/** Starting a process blocks the host for a few milliseconds, so the first model request is let out before that. */
const HEAD_START_MS = 20

/** Gathers the facts that the machine judges by: the check's result, and what the guards find. */
export class Verifier {
  private workspace: Workspace | undefined
  private readonly queue = new Queue()
  /** Work that tools must wait for, up to the machine's answer to it. */
  private readonly pending = new Set<Promise<unknown>>()
  private preparing = new AbortController()
  private judging = new AbortController()
  private overtaking = new AbortController()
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

  prepare(approve: Finding[]): void {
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

  private async begin(run: Run, signal: AbortSignal): Promise<CheckResult | undefined> {
    this.driver.checker.pass = this.workspace = undefined
    await sleep(HEAD_START_MS)
    const workspace = (this.workspace = run.guarded ? await Workspace.take(run.sessionID, run.directory) : undefined)
    if (!run.brief.check) return undefined
    const check = await this.driver.checker.run(run, "start", signal)
    await workspace?.firstCheckRan()
    return check
  }

  /** Examines the claim. Resolves to the effects of the machine's answer. */
  async judge(occasion: "claim" | "recheck"): Promise<Effect[]> {
    this.judging.abort()
    const { signal } = (this.judging = new AbortController())
    const overtaken = (this.overtaking = new AbortController()).signal
    const { run, silence, jobs, watchdog } = this.driver
    // The calls of one step run together, and the claim may rest on an edit beside it.
    if (occasion === "claim") await this.driver.jobs.noCalls()
    return this.report(signal, async () => {
      const verdict = await this.verdict(run, occasion, AbortSignal.any([signal, overtaken])).catch(
        (error: unknown) => {
          if (!overtaken.aborted) throw error
          return { missingTests: [] }
        },
      )
      const busy = silence.chatting || jobs.subagents.size > 0
      return { type: "judged", runID: run.runID, revision: run.revision, verdict, busy }
    }).finally(() => watchdog.stir())
  }

  private async verdict(run: Run, occasion: "claim" | "recheck", signal: AbortSignal): Promise<Verdict> {
    signal.throwIfAborted()
    const workspace = await this.opened(run)
    const { check, scan } = await this.driver.checker.prove(run, workspace, occasion, signal)
    if (!workspace) {
      const { missingTestsIn } = await import("./named-tests.ts")
      return { check, missingTests: await missingTestsIn(run.directory, run.brief.tests) }
    }
    const { findings, missingTests, addedTests } = await workspace.snapshot.review(scan, run.brief)
    const changed = Object.keys(workspace.withoutByProducts(scan)).length > 0
    return { check, missingTests, files: { changed, addedTests, findings: workspace.standing(scan, findings) } }
  }

  /** Ends a check whose verdict would be stale. The machine still hears of it, and answers the model. */
  overtake(): void {
    this.overtaking.abort()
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

  agentEdited(paths: string[]): void {
    for (const path of paths) this.workspace?.byEditTool.add(path)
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
    return workspace.scopeBetweenChecks(brief.files, findings)
  }

  /** The snapshot, if the run has got as far as taking one. */
  private async taken(): Promise<Workspace | undefined> {
    return this.driver.run.baseline === "pending" ? undefined : this.opened(this.driver.run)
  }

  /** The findings that the user's edits and Updates have left, and which of their files the agent's steps changed. */
  async standing(): Promise<{ findings: Finding[]; ownFiles: string[] }> {
    const { brief, findings: earlier } = this.driver.run
    const workspace = earlier.length > 0 && (await this.taken().catch(logFault))
    if (!workspace) return { findings: [], ownFiles: [] }
    const findings = await workspace.findingsInPause(brief)
    return { findings, ownFiles: findings.map(({ file }) => file).filter((file) => workspace.byAgent.has(file)) }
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
      this.driver.checker.pass = this.workspace = undefined
      if (remove) await removeFolder(this.driver.sessionID)
    })
  }
}
