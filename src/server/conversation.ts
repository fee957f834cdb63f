// How the loop's words reach the model, and how it falls silent.
//
// The host cannot take a queued message back, so one is sent only to a session that is idle or about to be. What must
// reach a turn in progress (an update, the task after compaction) is pinned into the request instead, and into every
// later request at the same place, which keeps the provider's prompt cache.
import { setTimeout as sleep } from "node:timers/promises"
import type { Note } from "../loop/run.ts"
import type { Driver } from "./driver.ts"
import { logFault, type Message, textOf } from "./host.ts"
import { heading, instruction, turnLabel, turnMessage } from "./prompts.ts"
import type { Traces } from "./store.ts"

const JOBS_REMEMBERED = 200
const LONGEST_HALT_MS = 5000
const RESTART_NOTICE = "The server restarted while you were working."

function insert(messages: Message[], { after, text }: Traces["pins"][number]): boolean {
  let index = after === undefined ? 0 : messages.findLastIndex(({ id }) => id === after) + 1
  if (after !== undefined && index === 0) return false
  while (messages[index]?.role === "tool") index++
  messages.splice(index, 0, { role: "user", content: [{ type: "text", text }] } as unknown as Message)
  return true
}

export class Conversation {
  traces: Traces = { pins: [], jobs: [] }
  /** The note that has been sent, and its message until a request carries it. */
  sent: { note: Note; id?: string } | undefined
  /** The user has sent a message that no request has carried yet. */
  promptQueued = false
  /** The execution under way is the user's own. */
  chatting = false
  /** Set while the loop is cancelling its work. */
  halting: Promise<void> | undefined
  /** How many times the loop has cancelled the turn, and when it last finished. Earlier endings are its own doing. */
  halts = 0
  haltedAt = 0
  private awaitingIdle = false
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  /** Sends the run's note as soon as the session is idle, unless a request of a turn in progress takes it first. */
  sendWhenIdle(): void {
    this.sent = undefined
    if (this.awaitingIdle) return
    this.awaitingIdle = true
    const { driver } = this
    void driver.host.ctx.session
      .wait({ sessionID: driver.sessionID })
      .catch(logFault)
      .then(() => {
        this.awaitingIdle = false
        return driver.guarded(() => this.send())
      })
  }

  /** Call it in the driver's queue. */
  async send(): Promise<void> {
    const { run, sessionID, state, host, watchdog } = this.driver
    if (!this.driver.running || state.phase !== "running.starting" || !run.note || this.sent) return
    const { session } = host.ctx
    const text = turnMessage(run, run.note)
    // After an undo, the host starts a turn for a user's message only.
    const undone = run.note.cause !== "continue" && (await session.get({ sessionID })).revert
    const { id } = await (undone
      ? session.prompt({ sessionID, text })
      : session.synthetic({ sessionID, text, description: turnLabel(run, run.note) }))
    this.sent = { note: run.note, id }
    watchdog.stir()
  }

  /** Puts the pins back into a request. Those that compaction has taken the place of are dropped. */
  restorePins(messages: Message[], { prune }: { prune: boolean }): void {
    // Newest first, so that pins after one message end up in their order.
    const kept = this.traces.pins.toReversed().filter((pin) => insert(messages, pin))
    if (prune) this.traces.pins = kept.reverse()
  }

  /** Makes sure that a request of the running loop holds `note` and the current task. */
  async complete(messages: Message[], note: Note | undefined): Promise<void> {
    const { run } = this.driver
    const { sent } = this
    if (sent?.id && messages.findLast(({ id }) => id === sent.id)) sent.id = undefined
    const pins = this.traces.pins.length
    const pin = (text: string) => {
      // The host's notice of its step cap has to stay last.
      messages.splice(run.capped ? -1 : messages.length, 0, {
        role: "user",
        content: [{ type: "text", text }],
      } as unknown as Message)
      this.traces.pins.push({ after: messages.findLast(({ id }) => id)?.id, text })
    }
    const sentText = note && !sent ? turnMessage(run, note) : undefined
    const current = (text: string) => text.startsWith(heading(run))
    const held =
      current(sentText ?? "") || messages.some((message) => message.role === "user" && current(textOf(message)))
    if (!held) pin(instruction(run))
    if (sentText) pin(sentText)
    if (this.traces.pins.length > pins) await this.driver.store.saveTraces(this.traces)
  }

  /** Whether a request of a loop that is not running was started by something that the loop left behind. */
  isStray(messages: Message[]): boolean {
    const last = messages.at(-1)
    if (last?.role !== "user") return false
    // A background job's notice names it in its opening tag.
    const [, job] = /^<\w+ \w+="([^"]+)"/.exec(textOf(last)) ?? []
    if (job !== undefined) return this.traces.jobs.includes(job)
    if (last.id !== undefined && last.id === this.sent?.id) return true
    return (
      textOf(last).startsWith(RESTART_NOTICE) &&
      ["paused.halted", "none"].includes(this.driver.state.phase) &&
      this.traces.cutOff === true
    )
  }

  async rememberJobs(ids: Iterable<string>): Promise<void> {
    const jobs = [...new Set([...this.traces.jobs, ...ids])].slice(-JOBS_REMEMBERED)
    const cutOff = this.driver.state.phase !== "done"
    this.traces = { ...this.traces, jobs, cutOff }
    if (jobs.length > 0 || cutOff) await this.driver.store.saveTraces(this.traces)
  }

  /** The user has taken the session over, so a turn that the host resumes after a restart is theirs. */
  async userSpoke(): Promise<void> {
    await this.halting
    this.promptQueued = this.chatting = true
    if (!this.traces.cutOff) return
    this.traces.cutOff = false
    await this.driver.store.saveTraces(this.traces)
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
    const own = sessionIDs.includes(this.driver.sessionID)
    if (own) this.halts++
    const stop = async () => {
      await Promise.allSettled(sessionIDs.map((sessionID) => this.interrupt(sessionID)))
      const still = Promise.allSettled(sessionIDs.map((sessionID) => session.wait({ sessionID })))
      await Promise.race([still, sleep(LONGEST_HALT_MS, undefined, { ref: false })])
    }
    if (!own) return stop()
    await (this.halting = stop())
    this.halting = undefined
    this.haltedAt = Date.now()
    this.chatting = false
    if (this.sent) this.sent.id = undefined
  }
}
