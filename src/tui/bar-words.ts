// The bar's lines of text, as functions of its state and size.
import type { Loop } from "../loop/loop.ts"
import type { Defaults } from "../loop/rpc.ts"
import { oneLine } from "../loop/text.ts"
import { type ControlName, GUARDS_OFF } from "../loop/view.ts"
import { advice } from "../loop/wording.ts"
import type { App } from "./app.ts"
import { dotted, excerpt, type Hint, hints, type Phrase, say, stack, strong } from "./phrase.ts"
import { findingLines, isReview } from "./status.ts"

export interface Size {
  width: number
  /** How many rows a long text may take. */
  rows: number
}

export function newHeadline(check: string): Phrase[] {
  const promise = check.trim() ? "runs until the check passes" : "no check: done will only be claimed"
  return dotted([strong("New loop"), say(promise, "muted")])
}

/** A bad option is left out while `note`, the refusal of Start, names it. */
export function warningsBeforeStart(defaults?: Defaults, note?: Phrase): Phrase[] {
  const problem = oneLine(defaults?.problem ?? "")
  return stack([
    [say(problem === oneLine(note?.text ?? "") ? "" : problem, "error")],
    [say(defaults?.guarded === false ? GUARDS_OFF : "", "muted")],
  ])
}

/** Why the loop stopped, what is under review, and what the user can do. */
export function explanation(loop: Loop, { width, rows }: Size): Phrase[] {
  const findings = isReview(loop) ? loop.findings : []
  const hidden = findings.length - rows
  const detail = findings.length > 0 && loop.reason !== "signoff" ? "" : (loop.detail ?? "")
  return stack([
    [say(loop.state === "done" ? oneLine(loop.brief.task, width) : "", "muted")],
    [say(excerpt(detail, width, isReview(loop) ? rows + 2 : Math.min(rows, 3)))],
    findingLines(findings.slice(0, rows), width * Math.max(2, Math.floor(rows / findings.length))),
    [say(hidden > 0 ? `and ${hidden} more in the log` : "", "warning")],
    [say(loop.reason === "user" ? "" : advice(loop), "muted")],
    ...loop.notices.map((notice) => [say(oneLine(notice), "muted")]),
  ])
}

/** The keys that matter now, as far as there is room. `enter` is what Enter would do. */
export function keyHints(app: App, sessionID: string, room: number, enter?: string): Phrase[] {
  const controls = app.drafts.controls(sessionID)
  const loop = app.loops.get(sessionID)
  const offer = (name: ControlName): Hint => [controls.includes(name) && app.shortcut(name), name]
  const typing: Hint[] = [
    [enter && "enter", enter ?? ""],
    offer("accept"),
    ["esc", "chat"],
    ["tab", "next"],
    ["ctrl+j", "new line"],
  ]
  const edit: Hint = [app.shortcut("focus"), loop?.state === "done" ? "new task" : "edit"]
  const resting: Hint[] = [
    offer("accept"),
    edit,
    offer("pause"),
    offer("resume"),
    [loop !== null && app.shortcut("log"), "log"],
  ]
  return hints(app.spot() ? typing : resting, room)
}
