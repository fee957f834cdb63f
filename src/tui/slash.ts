// What `/loop …` does.
import type { BriefFields } from "../loop/brief.ts"
import { parseLoopCommand } from "../loop/command.ts"
import { oneLine } from "../loop/text.ts"
import { type App, PANELS } from "./app.ts"
import { control } from "./controls.ts"
import { withFile } from "./loop-text.ts"
import { say } from "./phrase.ts"
import { stateBadge, summary } from "./status.ts"

export async function chooseLoop({ ctx, loops, here, toast, fail }: App) {
  try {
    const { loops: live, problems } = await loops.rpc.list({}, loops.at(here()))
    if (problems.length > 0) toast(oneLine(problems.join(" "), 400))
    if (live.length === 0) return toast("There is no loop in this project.")
    const options = live.map((loop) => ({
      value: loop.sessionID,
      title: `${stateBadge(loop).text}  ${oneLine(loop.brief.task, 40)}`,
      footer: oneLine(summary(loop), 36),
    }))
    const choice = ctx.ui.dialog.select({ title: "Loops in this project", options })
    ctx.ui.dialog.set({ size: "large" })
    const sessionID = await choice
    if (sessionID) ctx.ui.router.navigate({ type: "session", sessionID })
  } catch (error) {
    fail(here(), error)
  }
}

/** Puts fields into the bar, where they wait for Start or Update. */
export function fillBar(app: App, fields: BriefFields) {
  const sessionID = app.here()
  app.drafts.fill(sessionID, fields)
  const replaces = fields.task !== undefined && !app.drafts.isNew(sessionID)
  const note = replaces ? say("This session has a loop. Update replaces its task with this one.", "warning") : undefined
  app.drafts.change(sessionID, { note })
  app.openBar()
}

function runWord(app: App, word: "status" | "history" | "list" | "pause" | "resume" | "stop") {
  if (word === "list") return chooseLoop(app)
  if (word === "status" || word === "history") return app.openPanel(word === "status" ? PANELS.log : PANELS.history)
  const present = word === "stop" ? app.drafts.showsBar(app.here()) : app.loops.get(app.here())
  return present ? control(app, word) : app.toast(`There is no loop here to ${word}.`)
}

export async function runSlash(app: App, input = "") {
  try {
    const command = parseLoopCommand(input)
    if ("word" in command) return await runWord(app, command.word)
    fillBar(app, command.file === undefined ? command.fields : await withFile(app, command.file, command.fields))
  } catch (error) {
    // The composer has already dropped the text.
    fillBar(app, { task: input })
    app.drafts.change(app.here(), { unread: true })
    app.fail(app.here(), error)
  }
}
