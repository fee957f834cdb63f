// The real OpenCode on a scratch copy of demo/project, with a scripted model. Without a terminal it runs over the RPC.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { cpSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { CHECKOUT, OPENCODE } from "../harness/home.ts"
import { type Host, startHost } from "../harness/host.ts"
import { git } from "../harness/project.ts"
import type { Row } from "../src/loop/log.ts"
import { situation, stateLabel } from "../src/loop/wording.ts"
import { GREETING, loopReply } from "./script.ts"

const REPLY_MS = 1800
const interactive = process.stdin.isTTY && process.stdout.isTTY

async function openSession(host: Host) {
  const directory = host.project({}, "no commit")
  cpSync(join(CHECKOUT, "demo", "project"), directory, { recursive: true })
  git(directory, "add", "-A")
  git(directory, "commit", "-qm", "Two bugs")
  host.model.fallback = [
    async (request) => {
      const loop = await host.attach(request.sessionID, directory).status()
      if (loop?.state !== "running") return GREETING
      if (interactive) await sleep(REPLY_MS)
      return loopReply(request, directory)
    },
  ]
  return host.session(host.model.fallback, { directory, title: "Loop bar demo (scripted model)" })
}

type Session = Awaited<ReturnType<typeof openSession>>

async function inTerminal(host: Host, session: Session, signal: AbortSignal) {
  await session.chat("How does this demo work?")
  await session.idle()
  const options = { cwd: session.directory, env: host.home.env, stdio: "inherit", signal } as const
  const [exit] = await once(spawn(OPENCODE, ["--session", session.id], options), "exit")
  console.log("The demo is over. Its session and scratch files are not kept.")
  return exit === 0
}

function rowText(row: Row) {
  if (row.kind === "turn") return `Turn ${row.turn}: changed ${row.files.join(", ") || "nothing"}`
  if (row.occasion === "start") return `Check at Start: ${row.command} ${row.outcome}`
  return `Claim ${row.outcome === "passed" ? "accepted" : "refused"}: ${row.command} ${row.outcome}`
}

async function withoutTerminal(session: Session) {
  await session.start({ task: "Fix the failing tests." })
  const loop = await session.settled()
  const { rows } = await session.rpc("log")
  console.log([...rows.map(rowText), `${stateLabel(loop)}: ${situation(loop, Date.now())}`].join("\n"))
  return loop.verified
}

const ended = new AbortController()
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => ended.abort())
const interrupted = once(ended.signal, "abort").then(() => false)

console.log("Starting OpenCode in a scratch home, with a scripted model.")
const host = await startHost({ service: true })
const demo = openSession(host).then((session) =>
  interactive ? inTerminal(host, session, ended.signal) : withoutTerminal(session),
)
try {
  process.exitCode = (await Promise.race([interrupted, demo])) ? 0 : 1
} finally {
  await host.close()
}
