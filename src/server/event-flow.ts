// What the host's events mean for a loop. Nothing here waits for the driver: one slow loop must not delay the others.
import { posix } from "node:path"
import { inRepository } from "../guard/repository.ts"
import { clip, plain } from "../loop/text.ts"
import type { Driver } from "./driver.ts"
import { type HostEvent, logFault } from "./host.ts"
import { turnEnded } from "./turn-flow.ts"

const MAX_ERROR_CHARACTERS = 2000
const TRANSIENT_ERRORS = ["provider.rate-limit", "provider.internal", "provider.transport", "provider.timeout"]

type Ending = Extract<HostEvent, { type: `session.execution.${"succeeded" | "failed" | "interrupted"}` }>

function executionEnded(driver: Driver, event: Ending): void {
  const { silence, jobs } = driver
  const { sessionID } = event.data
  if (sessionID !== driver.sessionID) {
    jobs.stepEnded(sessionID)
    driver.asks.dropWhere((ask) => ask.sessionID === sessionID)
    if (jobs.end(sessionID)) driver.watchdog.stir()
    return
  }
  // Events lag: this one may be of a turn that the loop cancelled itself, or that another has followed since.
  const isNews = () => event.created > silence.haltedAt
  if (event.created < driver.requestedAt && event.type !== "session.execution.interrupted") return
  silence.chatting = silence.promptQueued
  if (event.type === "session.execution.succeeded") {
    if (isNews()) turnEnded(driver).catch(logFault)
  } else if (event.type === "session.execution.failed") {
    const { type, message } = event.data.error
    // While OpenCode 2.1 reloads its plugins it has no model for a moment, which is worth one more try.
    const blip = message.startsWith("No model is available") && driver.run.used.steps > 0 && !driver.run.outageSince
    const transient = blip || TRANSIENT_ERRORS.includes(type)
    void driver.dispatch(
      { type: "turn.failed", message: clip(plain(message), MAX_ERROR_CHARACTERS), transient },
      isNews,
    )
  } else if (event.data.reason === "user") {
    void driver.dispatch({ type: "turn.interrupted" }, isNews)
  }
}

function stepEnded(
  driver: Driver,
  { assistantMessageID, files = [] }: { assistantMessageID: string; files?: string[] },
) {
  const { turn } = driver.journal
  if (!turn?.writingSteps.delete(assistantMessageID)) return
  const paths = files.map((file) => posix.relative(`/${driver.folder}`, `/${file}`))
  for (const path of paths) turn.files.add(path)
  driver.verifier.agentChanged(paths)
}

export function moveTo(driver: Driver, directory: string): Promise<unknown> {
  return inRepository(directory).then((guarded) => driver.apply({ type: "moved", directory, guarded }))
}

export function onEvent(driver: Driver, event: HostEvent): void {
  const { asks, jobs } = driver
  const pause = (detail: string) => void driver.dispatch({ type: "pause", detail })
  switch (event.type) {
    case "session.execution.succeeded":
    case "session.execution.failed":
    case "session.execution.interrupted":
      return executionEnded(driver, event)
    case "session.step.ended":
      if (driver.run.outageSince !== undefined) void driver.dispatch({ type: "provider.answered" })
      return stepEnded(driver, event.data)
    case "session.step.failed":
      return stepEnded(driver, event.data)
    case "session.inbox.cancelled":
      driver.silence.promptQueued = false
      return
    case "session.moved":
      if (event.data.sessionID !== driver.sessionID || driver.obstacle || driver.state.phase === "none") return
      return void driver.guarded(() => moveTo(driver, event.data.location.directory))
  }
  if (!driver.running) return
  switch (event.type) {
    case "session.text.ended":
      return event.data.sessionID === driver.sessionID ? driver.journal.turn?.said(event.data.text) : undefined
    case "session.tool.failed":
      return jobs.callEnded(event.data.id)
    case "shell.exited":
    case "shell.deleted":
      return jobs.end(event.data.id) ? driver.watchdog.stir() : undefined
    case "session.revert.staged":
      return pause("The session was undone.")
    case "permission.asked":
      return asks.permission(event.data)
    case "form.created":
      return asks.question(event.data.form)
    case "permission.replied":
      if (event.data.reply === "reject") return pause("A permission was rejected.")
      return asks.dropWhere(({ id }) => id === event.data.requestID)
    case "form.cancelled":
      return pause("A question was dismissed.")
    case "form.replied":
      return asks.dropWhere(({ id }) => id === event.data.id)
  }
}
