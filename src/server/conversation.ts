// How the loop's words reach the model.
//
// The host cannot take a queued message back, so one is sent only to a session that is idle or about to be. What must
// reach a turn in progress (an update, the task after compaction) is pinned into the request instead, and into every
// later request at the same place, which keeps the provider's prompt cache.
import type { Note } from "../loop/run.ts"
import type { Driver } from "./driver.ts"
import { logFault, type Message, textOf } from "./host.ts"
import { heading, instruction, turnLabel, turnMessage } from "./prompts.ts"
import type { Traces } from "./store.ts"

// The host's `Message` is a class that it does not supply, and it takes a plain object of the same shape.
const userMessage = (text: string) => ({ role: "user", content: [{ type: "text", text }] }) as unknown as Message

function insert(messages: Message[], { after, text }: Traces["pins"][number]): boolean {
  let index = after === undefined ? 0 : messages.findLastIndex(({ id }) => id === after) + 1
  if (after !== undefined && index === 0) return false
  while (messages[index]?.role === "tool") index++
  messages.splice(index, 0, userMessage(text))
  return true
}

export class Conversation {
  /** The run's note has been sent. */
  sent = false
  /** The ID of its message, until a request carries it. */
  queuedID: string | undefined
  private awaitingIdle = false
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  /** Sends the run's note as soon as the session is idle, unless a request of a turn in progress takes it first. */
  sendWhenIdle(): void {
    this.sent = false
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
    const { run, running, sessionID, state, host, watchdog } = this.driver
    if (!running || state.phase !== "running.starting" || !run.note || this.sent) return
    const { session } = host.ctx
    const text = turnMessage(run, run.note)
    // After an undo, the host starts a turn for a user's message only.
    const undone = run.note.cause !== "continue" && (await session.get({ sessionID })).revert
    const { id } = await (undone
      ? session.prompt({ sessionID, text })
      : session.synthetic({ sessionID, text, description: turnLabel(run, run.note) }))
    this.sent = true
    this.queuedID = id
    watchdog.stir()
  }

  /** Puts the pins back into a request. With `prune`, those whose place has been compacted away are dropped. */
  restorePins(messages: Message[], { prune }: { prune: boolean }): void {
    const { traces } = this.driver
    // Newest first, so that pins after one message end up in their order.
    const kept = traces.pins.toReversed().filter((pin) => insert(messages, pin))
    if (prune) traces.pins = kept.reverse()
  }

  /** Makes sure that a request of the running loop holds `note` and the current task. */
  async complete(messages: Message[], note: Note | undefined): Promise<void> {
    const { run, traces } = this.driver
    if (this.queuedID && messages.findLast(({ id }) => id === this.queuedID)) this.queuedID = undefined
    const unsent = note && !this.sent ? [turnMessage(run, note)] : []
    const isCurrent = (text: string) => text.startsWith(heading(run))
    const held =
      unsent.some(isCurrent) || messages.some((message) => message.role === "user" && isCurrent(textOf(message)))
    const texts = held ? unsent : [instruction(run), ...unsent]
    if (texts.length === 0) return
    const after = messages.findLast(({ id }) => id)?.id
    traces.pins.push(...texts.map((text) => ({ after, text })))
    // The host's notice of its step cap has to stay last.
    messages.splice(run.capped ? -1 : messages.length, 0, ...texts.map(userMessage))
    await this.driver.saveTraces()
  }
}
