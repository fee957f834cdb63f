import { resolve } from "node:path"
import { withBriefFile } from "../loop/brief-file.ts"
import { readFlags } from "../loop/flags.ts"
import { oneLine } from "../loop/text.ts"
import { limitsText } from "../loop/wording.ts"
import type { Args } from "./args.ts"
import { type Client, connect, type Session, sessionChoices } from "./client.ts"
import { follow, interruption } from "./follow.ts"
import { describe, loopRow, note, print, printJSON, progress } from "./output.ts"

/** Shows a running loop's progress, prints how it ended and gives the exit code. */
export async function watch(client: Client, session: Session, args: Args, signal: AbortSignal): Promise<number> {
  const display = progress()
  const { loop, exit, unanswered } = await follow(client, session, {
    signal,
    attended: process.stdin.isTTY && process.stderr.isTTY && !process.env.CI,
    onChange: (latest) => latest.state === "running" && display.show([loopRow(latest)]),
  }).finally(() => display.clear())
  if (unanswered) note(`Paused, because nobody can answer here. It was ${unanswered}`)
  if (args.has("json")) printJSON(loop)
  else print(loop ? describe(loop) : "The loop was stopped.")
  return exit
}

export async function run(args: Args): Promise<number> {
  const { fields, file } = readFlags(args.words.join(" "), args.given)
  const brief = await withBriefFile(fields, file)
  if (!brief.task) throw new Error('Give a task, as in: opencode-loop-bar run "Fix the tests", or --file brief.md.')
  const choices = sessionChoices(args)
  const client = connect(args)
  const directory = resolve()
  await client.refuseLoopAgent()
  // Asked first, so that a missing plugin or a bad option leaves no empty session behind.
  const { problem } = await client.rpc(directory, "defaults", {})
  if (problem) throw new Error(problem)

  const session = await client.createSession(directory, oneLine(brief.task, 80), choices)
  await client.shareEnvironment(session)
  const signal = interruption()
  const { loop } = await client.rpc(directory, "start", { sessionID: session.sessionID, brief })
  note(
    `Session ${session.sessionID} · check: ${oneLine(loop.brief.check) || "none"} · ${limitsText(loop.brief.limits)}`,
  )
  loop.notices.forEach(note)
  return watch(client, session, args, signal)
}
