// The two moments at which the host hands control to the loop: before each model request, and at the end of a turn.
import type { SessionRetry } from "@opencode/plugin/promise/session"
import { messageOf, oneLine } from "../loop/text.ts"
import type { Driver } from "./driver.ts"
import { type Message, type ModelRequest, textOf } from "./host.ts"
import { TOOL } from "./tool-definition.ts"

const LAST_WORDS_SHOWN = 300

/** The host ends an agent's capped turn with a request that closes on this notice. */
function isCapped(messages: Message[]): boolean {
  const last = messages.at(-1)
  return last?.role === "assistant" && last.id === undefined && /maximum steps/i.test(textOf(last))
}

/** The last step's decisions that failed before they reached the tool: bad input, or the tool denied. */
function badCallsIn(messages: Message[]): string[] {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
    .flatMap(({ content }) => [...content])
    .flatMap((part) =>
      part.type === "tool-result" && part.name === TOOL && part.result.type === "error" ? [part.id] : [],
    )
}

async function admit(driver: Driver, request: ModelRequest, byAgent: boolean): Promise<void> {
  const { conversation, jobs, meter, journal, watchdog } = driver
  const { sessionID, messages } = request
  const note = driver.state.phase === "running.starting" ? driver.run.note : undefined
  if (sessionID !== driver.sessionID) jobs.subagentWorks(sessionID)
  if (!(sessionID in meter.counted)) await meter.read(driver.host.ctx, sessionID)
  await driver.readMeter()
  if (!byAgent) {
    await driver.apply({ type: "request", from: "aside" })
    return
  }

  driver.agent = request.agent
  driver.requestedAt = Date.now()
  watchdog.inherited = false
  watchdog.stir()
  // A retry repeats the same messages.
  const badCalls = badCallsIn(messages).filter((id) => !driver.badCalls.includes(id))
  if (badCalls.length > 0) driver.badCalls = badCalls
  const effects = await driver.apply({
    type: "request",
    from: "agent",
    plan: request.agent === "plan",
    capped: isCapped(messages),
    badCalls: badCalls.length,
    lastWords: oneLine(journal.turn?.lastWords ?? "", LAST_WORDS_SHOWN),
  })
  if (effects.some(({ type }) => type === "interrupt")) return
  await conversation.complete(messages, note)
}

/** Counts a request against the limits, or cancels it. Once this resolves, a request that is not cancelled is sent. */
export async function beforeRequest(driver: Driver, request: ModelRequest, kind: "step" | "compaction"): Promise<void> {
  const { conversation, silence } = driver
  const { sessionID, messages } = request
  const own = sessionID === driver.sessionID
  const byAgent = own && kind === "step"
  // The queue is waiting for this very execution to end.
  if (silence.halting) {
    if (own) silence.swallow(messages)
    return silence.interrupt(sessionID)
  }
  const { halts } = silence
  await driver.guarded(async () => {
    // The turn was cancelled while this waited, and the host has moved on.
    if (own && halts !== silence.halts) return
    if (driver.obstacle) await driver.refresh()
    if (!driver.running && silence.isStray(request)) {
      if (own) silence.swallow(messages)
      return silence.halt([sessionID])
    }
    if (own) conversation.restorePins(messages, { prune: byAgent })
    if (byAgent) silence.promptQueued = false
    if (kind === "step") driver.jobs.stepEnded(sessionID)
    if (driver.running) await admit(driver, request, byAgent)
    else if (byAgent) await silence.chatBegan()
  })
}

async function endTurn(driver: Driver): Promise<void> {
  const { jobs, journal, verifier, requestedAt } = driver
  await verifier.settled()
  const { turn } = journal
  const scope = await verifier.scope(turn?.files ?? new Set())
  await driver.guarded(async () => {
    if (!driver.running || driver.requestedAt !== requestedAt) return
    await driver.readMeter()
    jobs.turnEnded()
    await driver.apply({
      type: "turn.ended",
      progress: turn?.progress ?? false,
      lastWords: turn?.lastWords ?? "",
      subagent: [...jobs.subagents.values()][0],
      commands: [...jobs.commands].map(([id, command]) => ({ id, command, adopted: jobs.adopted.has(id) })),
      scope,
    })
  })
}

/** The model has stopped calling tools. Resolves when the next turn's message has been sent, if there is to be one. */
export async function turnEnded(driver: Driver): Promise<void> {
  driver.silence.chatting = false
  if (!driver.running) return
  if (driver.state.phase === "running.working" && !driver.endingTurn) {
    driver.endingTurn = true
    await endTurn(driver).catch((error: unknown) => driver.dispatch({ type: "fault", message: messageOf(error) }))
    driver.endingTurn = false
    // Another turn may have begun and ended meanwhile.
    driver.watchdog.stir()
    await driver.verifier.settled()
  }
  await driver.guarded(() => driver.conversation.send())
}

/** A request beside the conversation shares its prompt cache only if it has the same pins. */
export function beforeSideRequest(driver: Driver, { sessionID, messages }: ModelRequest): void {
  if (sessionID === driver.sessionID) driver.conversation.restorePins(messages, { prune: false })
}

export async function beforePrompt(driver: Driver, sessionID: string): Promise<void> {
  const { jobs, silence } = driver
  if (sessionID === driver.sessionID) return silence.userSpoke()
  // The subagent tool prompts its session before that starts, so a Pause in between still knows of it.
  if (driver.running || silence.halting) jobs.launched.add(sessionID)
  else await silence.forget(sessionID)
}

/** The host gives up on a provider after about 80 seconds. Longer waits between its tries make that an hour. */
export async function beforeRetry(driver: Driver, retry: SessionRetry): Promise<void> {
  if (!retry.decision.retry) return
  const message = oneLine(retry.error.message, LAST_WORDS_SHOWN)
  const effects = await driver.dispatch({ type: "provider.retry", message, delayMs: retry.decision.delay })
  const wait = effects.find((effect) => effect.type === "retry")
  if (wait) retry.decision = wait.delayMs === undefined ? { retry: false } : { retry: true, delay: wait.delayMs }
}
