import type { Plugin } from "@opencode/plugin/tui"
import type { Loop } from "../loop/loop.ts"
import { oneLine } from "../loop/text.ts"
import { needsUser } from "../loop/view.ts"
import { situation, stateLabel } from "../loop/wording.ts"

/** The same for two copies of a loop that stand at the same halt, and empty if there is nothing to tell. */
function occasion(loop?: Loop | null): string {
  if (!loop || loop.reason === "user" || !(loop.state === "done" || needsUser(loop))) return ""
  return [loop.runID, loop.state, loop.reason, loop.waiting?.since].join()
}

/** One toast and one attention call when a run ends or comes to need the user. */
export function alert(ctx: Pick<Plugin.Context, "ui" | "attention">, loop: Loop, before?: Loop | null) {
  if (!occasion(loop) || occasion(loop) === occasion(before)) return
  const title = loop.waiting ? "Loop needs you" : `Loop ${stateLabel(loop).toLowerCase()}`
  const why = loop.waiting ? `${loop.waiting.for}: ${loop.waiting.what}` : situation(loop, loop.updatedAt)
  const message = `${oneLine(loop.brief.task, 50)}\n${oneLine(why, 120)}`
  const variant = loop.verified ? "success" : loop.reason === "error" ? "error" : "warning"
  ctx.ui.toast.show({ title, message, variant, sessionID: loop.sessionID })
  const name = loop.state === "done" ? "done" : "question"
  void ctx.attention.notify({ title, message, notification: { when: "blurred" }, sound: { name, when: "always" } })
}
