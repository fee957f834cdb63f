// The commands that look at or steer a loop that exists.
import { resolve } from "node:path"
import type { Loop } from "../loop/loop.ts"
import { oneLine } from "../loop/text.ts"
import { type ControlName, controlsOf } from "../loop/view.ts"
import type { Args } from "./args.ts"
import { type Client, connect, type Session } from "./client.ts"
import { EXIT } from "./exit.ts"
import { interruption } from "./follow.ts"
import { describe, note, print, printJSON, statusLine } from "./output.ts"
import { watch } from "./run.ts"

const listLine = (loop: Loop) => `${loop.sessionID}  ${oneLine(loop.brief.task, 50)}  ${statusLine(loop)}`

/** The named session; else the project's one unfinished loop that takes `control`; else the latest finished one. */
async function pick(client: Client, args: Args, control?: ControlName): Promise<Session> {
  if (args.words.length > 1) throw new Error("Name one session at most.")
  const [named] = args.words
  if (named !== undefined) {
    const session = await client.findSession(named)
    if (!session) throw new Error(`There is no session ${oneLine(named, 60)}.`)
    return session
  }
  const { loops } = await client.rpc(resolve(), "list", {})
  const fitting = loops.filter((loop) => !control || controlsOf(loop).includes(control))
  const live = fitting.filter((loop) => loop.state !== "done")
  if (live.length > 1) throw new Error(["Several loops fit. Name a session:", ...live.map(listLine)].join("\n"))
  const chosen = live[0] ?? fitting.toSorted((a, b) => b.startedAt - a.startedAt)[0]
  if (!chosen) throw new Error(`This project has no loop${control ? ` to ${control}` : ""}.`)
  return chosen
}

export async function status(args: Args): Promise<number> {
  const client = connect(args)
  const loop = await client.control(await pick(client, args), "status")
  if (args.has("json")) printJSON(loop)
  else print(describe(loop))
  return EXIT.ok
}

export async function list(args: Args): Promise<number> {
  const { loops, problems } = await connect(args).rpc(resolve(), "list", {})
  problems.forEach(note)
  if (args.has("json")) printJSON(loops)
  else print(loops.map(listLine).join("\n") || "This project has no loop.")
  return EXIT.ok
}

export async function report(args: Args): Promise<number> {
  const client = connect(args)
  const { sessionID, directory } = await pick(client, args)
  const reply = await client.rpc(directory, "report", { sessionID, runID: args.value("run") })
  if (args.has("json")) printJSON(reply)
  else print(reply.markdown.trimEnd())
  return EXIT.ok
}

export async function steer(control: "pause" | "resume" | "accept" | "stop", args: Args): Promise<number> {
  const client = connect(args)
  await client.refuseLoopAgent()
  const session = await pick(client, args, control)
  if (control === "resume" || control === "accept") {
    await client.shareEnvironment(session)
    const signal = interruption()
    await client.control(session, control)
    return watch(client, session, args, signal)
  }
  const loop = await client.control(session, control)
  if (args.has("json")) printJSON(loop)
  else print(loop ? describe(loop) : `Stopped the loop of ${session.sessionID}.`)
  return EXIT.ok
}
