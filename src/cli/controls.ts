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

async function named(client: Client, { words }: Args): Promise<Session | undefined> {
  if (words.length > 1) throw new Error("Name one session at most.")
  const [sessionID] = words
  if (sessionID === undefined) return undefined
  // The host answers any other ID with an error about its schema.
  const session = /^ses[\w-]*$/.test(sessionID) ? await client.findSession(sessionID) : undefined
  if (!session) throw new Error(`There is no session "${oneLine(sessionID, 60)}". The list command shows their IDs.`)
  return session
}

const latestFirst = async (client: Client) =>
  (await client.rpc(resolve(), "list", {})).loops.sort((a, b) => b.updatedAt - a.updatedAt)

/** The named session, else the one whose loop moved last: in a script, the one that has just run. */
async function toRead(client: Client, args: Args): Promise<Session | undefined> {
  return (await named(client, args)) ?? (await latestFirst(client))[0]
}

/** The named session; else the project's one unfinished loop that takes `control`; else the latest finished one. */
async function toSteer(client: Client, args: Args, control: ControlName): Promise<Session> {
  const session = await named(client, args)
  if (session) return session
  const fitting = (await latestFirst(client)).filter((loop) => controlsOf(loop).includes(control))
  const live = fitting.filter((loop) => loop.state !== "done")
  if (live.length > 1) throw new Error(["Several loops fit. Name a session:", ...live.map(listLine)].join("\n"))
  const chosen = live[0] ?? fitting[0]
  if (!chosen) throw new Error(`This project has no loop to ${control}.`)
  return chosen
}

export async function status(args: Args): Promise<number> {
  const client = connect(args)
  const session = await toRead(client, args)
  const loop = session ? await client.control(session, "status") : null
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
  const session = await toRead(client, args)
  if (!session) throw new Error("This project has no loop. For one that was stopped, name its session.")
  const { sessionID, directory } = session
  const reply = await client.rpc(directory, "report", { sessionID, runID: args.value("run") })
  if (args.has("json")) printJSON(reply)
  else print(reply.markdown.trimEnd())
  return EXIT.ok
}

export async function steer(control: "pause" | "resume" | "accept" | "stop", args: Args): Promise<number> {
  const client = connect(args)
  await client.refuseLoopAgent()
  const session = await toSteer(client, args, control)
  if (control === "resume" || control === "accept") {
    await client.shareEnvironment(session)
    const signal = interruption()
    await client.control(session, control)
    return watch(client, session, args, signal)
  }
  // A loop that cannot be read can still be stopped.
  if (control === "stop" && (await client.control(session, "status").catch(() => "unreadable")) === null) {
    throw new Error(`${session.sessionID} has no loop to stop.`)
  }
  const loop = await client.control(session, control)
  if (args.has("json")) printJSON(loop)
  else print(loop ? describe(loop) : `Stopped the loop of ${session.sessionID}.`)
  return EXIT.ok
}
