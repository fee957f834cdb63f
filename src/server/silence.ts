// How a loop falls silent: it cancels its work, and then any turn that its leftovers would start.
import { setTimeout as sleep } from "node:timers/promises"
import type { Driver } from "./driver.ts"
import { type Message, type ModelRequest, textOf } from "./host.ts"

const JOBS_REMEMBERED = 200
const LONGEST_HALT_MS = 5000
const RESTART_NOTICE = "The server restarted while you were working."
/** A background job's notice names it in its opening tag. */
const JOB_NOTICE = /^<(?:shell|subagent|image) \w+="([^"]+)"/

export class Silence {
  /** The user has sent a message that no request has carried yet. */
  promptQueued = false
  /** The execution under way is the user's own. */
  chatting = false
  /** Set while the loop is cancelling its turn. */
  halting: Promise<void> | undefined
  /** How many times the loop has cancelled the turn, and when it last finished. Earlier endings are its own doing. */
  halts = 0
  haltedAt = 0
  /** The last message that was kept from starting a turn. If a later request ends on it, the user asked for that. */
  private swallowed: string | undefined
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  /** Whether a request of a loop that is not running was started by something that the loop left behind. */
  isStray({ sessionID, messages }: ModelRequest): boolean {
    const { conversation, obstacle, traces } = this.driver
    if (sessionID !== this.driver.sessionID) return traces.jobs.includes(sessionID)
    if (this.chatting) return false
    if (obstacle?.type === "other_server") return true
    const last = messages.at(-1)
    if (last?.role !== "user" || last.id === this.swallowed) return false
    const [, job] = JOB_NOTICE.exec(textOf(last)) ?? []
    // A job that was launched as the turn was cut never reported its ID.
    if (traces.cutOff && (job !== undefined || textOf(last).startsWith(RESTART_NOTICE))) return true
    return job === undefined ? last.id === conversation.queuedID : traces.jobs.includes(job)
  }

  swallow(messages: Message[]): void {
    this.swallowed = messages.at(-1)?.id
  }

  async remember(jobs: Iterable<string>): Promise<void> {
    const { traces } = this.driver
    traces.jobs = [...new Set([...traces.jobs, ...jobs])].slice(-JOBS_REMEMBERED)
    // Also when done: that is saved before the host has closed the turn, and a crash may fall between the two.
    traces.cutOff = true
    await this.driver.saveTraces()
  }

  /** A subagent that is given new work outside a loop is no longer a leftover. */
  async forget(job: string): Promise<void> {
    const { traces } = this.driver
    if (!traces.jobs.includes(job)) return
    traces.jobs = traces.jobs.filter((id) => id !== job)
    await this.driver.saveTraces()
  }

  async userSpoke(): Promise<void> {
    await this.halting
    this.promptQueued = this.chatting = true
  }

  /** The session is the user's again, and so is a turn that the host resumes after a restart. */
  async chatBegan(): Promise<void> {
    const { traces } = this.driver
    this.chatting = true
    if (!traces.cutOff) return
    traces.cutOff = false
    await this.driver.saveTraces()
  }

  /**
   * Cancels a session's turn. Input that is queued would survive that and ride with the user's next message, so the
   * session is woken to take it in, and cancelled again before it can ask the model. A message of the user's stays queued.
   */
  async interrupt(sessionID: string): Promise<void> {
    const resume = sessionID === this.driver.sessionID && !this.promptQueued
    await this.driver.host.ctx.session.interrupt({ sessionID, resume })
  }

  /** Cancels these sessions, and resolves once they are still. */
  async halt(sessionIDs: string[]): Promise<void> {
    const { session } = this.driver.host.ctx
    const stop = async () => {
      await Promise.allSettled(sessionIDs.map((sessionID) => this.interrupt(sessionID)))
      const still = Promise.allSettled(sessionIDs.map((sessionID) => session.wait({ sessionID })))
      await Promise.race([still, sleep(LONGEST_HALT_MS, undefined, { ref: false })])
    }
    if (!sessionIDs.includes(this.driver.sessionID)) return stop()
    this.halts++
    await (this.halting = stop())
    this.halting = undefined
    this.haltedAt = Date.now()
    this.chatting = false
    this.driver.conversation.queuedID = undefined
  }
}
