import { relative, sep } from "node:path"
import type { Loop } from "../loop/loop.ts"
import { step } from "../loop/machine.ts"
import { Queue } from "../loop/queue.ts"
import { Refusal } from "../loop/refusal.ts"
import { isRunning, NO_LOOP, type Run, type State } from "../loop/run.ts"
import type { Effect, Signal } from "../loop/signals.ts"
import { messageOf } from "../loop/text.ts"
import { loopOf } from "../loop/view.ts"
import { Asks } from "./asks.ts"
import { Checker } from "./checker.ts"
import { Conversation } from "./conversation.ts"
import { perform } from "./effects.ts"
import { type Host, logFault } from "./host.ts"
import { Jobs } from "./jobs.ts"
import { Journal } from "./journal.ts"
import { Meter } from "./meter.ts"
import { drivenElsewhere } from "./owner.ts"
import { hostIn, registry } from "./registry.ts"
import { Silence } from "./silence.ts"
import { type SessionStore, sessionStore, type Traces } from "./store.ts"
import { Verifier } from "./verifier.ts"
import { Watchdog } from "./watchdog.ts"

/** One session's loop: signal, machine, save, effects, `changed`, one signal at a time. */
export class Driver {
  readonly sessionID: string
  readonly loaded: Promise<void>
  state: State = NO_LOOP
  traces: Traces = { pins: [], jobs: [] }
  projectID = ""
  /** Why this server may not act on the loop: its record cannot be read, or another server runs it. */
  obstacle: Refusal | undefined
  /** The agent of the latest request, and when that was made. */
  agent: string | undefined
  requestedAt = 0
  endingTurn = false
  /** The IDs of the failed decisions that were counted last. */
  badCalls: string[] = []
  /** The effects of the machine's answer to the claim that is being examined. */
  judgement: Promise<Effect[]> = Promise.resolve([])

  readonly queue = new Queue()
  readonly meter = new Meter()
  readonly jobs = new Jobs()
  readonly asks = new Asks(this)
  readonly journal = new Journal(this)
  readonly checker = new Checker(this)
  readonly verifier = new Verifier(this)
  readonly watchdog = new Watchdog(this)
  readonly conversation = new Conversation(this)
  readonly silence = new Silence(this)
  /** Storage failed, so memory is ahead of it. */
  private unsaved = false
  private readonly firstHost: Host

  constructor(host: Host, sessionID: string) {
    this.firstHost = host
    this.sessionID = sessionID
    this.loaded = this.queue.run(() => this.refresh())
  }

  get host(): Host {
    return hostIn(this.run.directory) ?? registry.hosts.at(-1) ?? this.firstHost
  }

  /** The session's folder within its project, from which the host names the files that a step changed. */
  get folder(): string {
    return relative(this.host.ctx.location.project.directory, this.run.directory).replaceAll(sep, "/")
  }

  get store(): SessionStore {
    return sessionStore(this.host.ctx.storage, this.sessionID)
  }

  get run(): Run {
    return this.state.run
  }

  /** The loop is running, in this server. */
  get running(): boolean {
    return isRunning(this.state) && !this.obstacle
  }

  get loop(): Loop | null {
    return this.state.phase === "none" ? null : loopOf(this.state)
  }

  /** Reads the record again, as another server may have changed a loop that this one is not running. Call it in the queue. */
  async refresh(): Promise<void> {
    if (this.running || this.unsaved) return
    const { state: known } = this
    this.obstacle = undefined
    try {
      this.traces = (await this.store.readTraces().catch(logFault)) ?? this.traces
      const record = await this.store.readLoop()
      this.state = record ? { phase: record.phase, run: record.run } : NO_LOOP
      if (!record) return
      if (record.run.now !== known.run.now) {
        await this.verifier.close({ remove: false })
        this.journal.rows = await this.store.countRows(record.run.runID)
      }
      this.projectID = record.projectID
      this.meter.counted = record.meter
      if (drivenElsewhere(record, hostIn(record.run.directory) !== undefined)) {
        const message = `Another OpenCode server (process ${record.pid}) is running this loop. Control it from there.`
        this.obstacle = new Refusal("other_server", message)
      }
    } catch (error) {
      this.state = NO_LOOP
      this.obstacle = new Refusal("storage", `${messageOf(error)} Stop sets it aside.`)
    }
    if (!this.running) return
    this.watchdog.inherited = true
    await this.apply({ type: "recovered", now: Date.now() }).catch(logFault)
    this.watchdog.stir()
  }

  /** Gives the machine a signal about the running loop, if `stillTrue` when its turn comes. It never rejects. */
  async dispatch(signal: Signal, stillTrue = () => true): Promise<Effect[]> {
    return (await this.guarded(() => (this.running && stillTrue() ? this.apply(signal) : []))) ?? []
  }

  /** Runs `work` in the queue. If it fails, the loop pauses and says why: it must not run on unwatched. */
  guarded<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    return this.queue.run(async () => {
      try {
        return await work()
      } catch (error) {
        logFault(error)
        if (this.running) await this.apply({ type: "fault", message: messageOf(error) }).catch(logFault)
        return undefined
      }
    })
  }

  /** Call it in the queue. */
  async apply(signal: Signal): Promise<Effect[]> {
    const before = this.state
    const tick: Signal[] = signal.type === "recovered" ? [] : [this.tick()]
    const { state, effects } = step(before, ...tick, signal)
    const archive = effects.find((effect) => effect.type === "archive")
    let failure: unknown
    try {
      if (archive) await this.journal.archive(state, before.phase, archive.stopped)
      await this.save(state)
    } catch (error) {
      // Nothing goes ahead unsaved, but nothing may keep a running loop from stopping.
      if (isRunning(state) || !isRunning(before)) throw error
      this.unsaved = true
      failure = error
    }
    this.state = state
    this.journal.follow(before, state)
    if (state.phase !== "running.judging" && state.phase !== "running.closing") this.verifier.cancelJudging()
    this.watchdog.setAlarm()
    try {
      for (const effect of effects) await perform(this, effect, before)
    } finally {
      await this.announce()
    }
    if (failure) throw failure
    return effects
  }

  tick(): Signal {
    return { type: "tick", now: Date.now(), spent: this.meter.take() }
  }

  async save(state: State): Promise<void> {
    const { projectID, meter } = this
    const record = { ...state, projectID, pid: process.pid, meter: meter.counted }
    await (state.phase === "none" ? this.store.removeLoop() : this.store.saveLoop(record))
    this.unsaved = false
  }

  saveTraces(): Promise<void> {
    return this.store.saveTraces(this.traces)
  }

  async announce(): Promise<void> {
    const changed = JSON.parse(JSON.stringify({ sessionID: this.sessionID, loop: this.loop }))
    await this.host.events.emit("changed", changed).catch(logFault)
  }

  /** Counts what the session and its subagents have spent. Call it in the queue. */
  readMeter(): Promise<void> {
    return this.meter.readAll(this.host.ctx, (id) => id !== this.sessionID && !this.jobs.subagents.has(id))
  }
}
