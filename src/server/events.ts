import { loadFlow } from "./hooks.ts"
import { type Host, type HostEvent, logFault } from "./host.ts"
import { knownDriver, registry } from "./registry.ts"
import { sessionStore } from "./store.ts"
import { trackUnderWay } from "./underway.ts"

const TYPES: HostEvent["type"][] = [
  "session.execution.succeeded",
  "session.execution.failed",
  "session.execution.interrupted",
  "session.step.ended",
  "session.step.failed",
  "session.text.ended",
  "session.tool.failed",
  "session.revert.staged",
  "session.inbox.cancelled",
  "session.moved",
  "session.deleted",
  "shell.created",
  "shell.exited",
  "shell.deleted",
  "permission.asked",
  "permission.replied",
  "form.created",
  "form.replied",
  "form.cancelled",
]
const EVENTS_REMEMBERED = 5000

/** Every instance hears every event. Whichever hears one first handles it, so a reload neither drops nor doubles any. */
function isFirstHearing({ id }: HostEvent): boolean {
  const { heard } = registry
  if (heard.has(id)) return false
  heard.add(id)
  if (heard.size > EVENTS_REMEMBERED) heard.delete(heard.values().next().value ?? "")
  return true
}

/** Removes all that is kept about a session. */
export async function forgetSession(host: Host, sessionID: string): Promise<void> {
  const driver = registry.drivers.get(sessionID)
  await driver?.dispatch({ type: "stop" })
  await driver?.journal.flushed()
  for (const known of [registry.drivers, registry.roots, registry.plain]) known.delete(sessionID)
  const store = sessionStore(host.ctx.storage, sessionID)
  const hadLoop = await store.readLoop().catch(() => true)
  await store.removeAll()
  if (!hadLoop) return
  await (await import("./workspace.ts")).removeFolder(sessionID)
  await host.events.emit("changed", { sessionID, loop: null })
}

function driversFor(event: HostEvent) {
  // A shell's events do not say whose it is.
  if (event.type.startsWith("shell.")) return [...registry.drivers.values()]
  const about = event.type === "form.created" ? event.data.form : event.data
  const driver = "sessionID" in about && typeof about.sessionID === "string" && knownDriver(about.sessionID)
  return driver ? [driver] : []
}

export async function listen(host: Host, signal: AbortSignal): Promise<void> {
  // OpenCode 2.1 ignores `types`, and its SDK does not name it.
  const options = { signal, types: TYPES }
  for await (const event of host.ctx.event.subscribe(options)) {
    if (!TYPES.includes(event.type) || !isFirstHearing(event)) continue
    if (event.type === "session.deleted") {
      forgetSession(host, event.data.sessionID).catch(logFault)
      continue
    }
    trackUnderWay(event)
    // Not awaited, so that events keep their order across instances.
    for (const driver of driversFor(event))
      loadFlow()
        .then(({ onEvent }) => onEvent(driver, event))
        .catch(logFault)
  }
}
