// Turns the text after `/loop` into a brief's fields.
import { resolve } from "node:path"
import type { BriefFields } from "../loop/brief.ts"
import { parseLoopCommand } from "../loop/command.ts"
import type { App } from "./app.ts"

export async function withFile(app: App, file: string, flags: BriefFields): Promise<BriefFields> {
  const { withBriefFile } = await import("../loop/brief-file.ts")
  return withBriefFile(flags, resolve(app.loops.at(app.here()).location.directory, file))
}

/** Tries again to read a `/loop` text that waits in the task field. Throws while it is still wrong. */
export async function reread(app: App, sessionID: string) {
  if (!app.drafts.get(sessionID).unread) return
  const task = app.drafts.text(sessionID, "task")
  const command = parseLoopCommand(task)
  const { fields, file } = "word" in command ? { fields: { task }, file: undefined } : command
  app.drafts.replaceUnread(sessionID, file === undefined ? fields : await withFile(app, file, fields))
}
