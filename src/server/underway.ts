// A loop may begin while a chat has a question open or a command running, and the host cannot be asked for either.
import type { HostEvent } from "./host.ts"
import { knownDriver, registry } from "./registry.ts"

export function trackUnderWay(event: HostEvent): void {
  const { questions, shells } = registry
  switch (event.type) {
    case "form.created":
      if (!knownDriver(event.data.form.sessionID)?.running) questions.set(event.data.form.id, event.data.form)
      return
    case "form.replied":
    case "form.cancelled":
      return void questions.delete(event.data.id)
    case "session.execution.interrupted":
      for (const { id, sessionID } of questions.values()) if (sessionID === event.data.sessionID) questions.delete(id)
      return
    case "shell.created": {
      const { id, command, metadata } = event.data.info
      return void shells.set(id, { sessionID: String(metadata.sessionID), command })
    }
    case "shell.exited":
    case "shell.deleted":
      return void shells.delete(event.data.id)
  }
}
