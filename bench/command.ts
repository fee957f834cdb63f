// The command line, from its start to its exit.
import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { OPENCODE } from "../harness/home.ts"
import type { Host } from "../harness/host.ts"
import { complete, read, write } from "../harness/model.ts"
import { launch } from "../test/cli/command.ts"
import { type Hosts, interleave, median, type Row, timed } from "./measure.ts"
import { BRIEF, type Project } from "./projects.ts"

const ROUNDS = 7

const timedCommand = (host: Host, directory: string, ...args: string[]) =>
  timed(async () => {
    const { exit, stderr } = await launch(host, directory, args)
    if (exit !== 0) throw new Error(`${args[0]} failed: ${stderr}`)
  })

/** Three steps each. Only the loop takes a snapshot and runs a check. */
export async function command({ ours, bare }: Hosts, { directory }: Project): Promise<Row[]> {
  const change = () => write("work.txt", randomUUID())
  ours.model.fallback = [change, complete(), "Done."]
  bare.model.fallback = [change, read("work.txt"), "Done."]
  const options = { cwd: directory, env: bare.home.env, stdio: "ignore" } as const
  const { loop, chat } = await interleave(ROUNDS, {
    loop: () => timedCommand(ours, directory, "run", BRIEF.task, "--check", BRIEF.check),
    chat: () => timed(() => once(spawn(OPENCODE, ["run", BRIEF.task], options), "exit")),
  })
  return [{ name: "The command's run / opencode run", value: median(loop), against: median(chat), unit: "ms" }]
}

export async function longReport(host: Host, session: ReturnType<Host["attach"]>): Promise<Row[]> {
  const times = await interleave(ROUNDS, {
    rpcReport: () => timed(() => session.rpc("report")),
    rpcStatus: () => timed(session.status),
    report: () => timedCommand(host, session.directory, "report", session.id),
    status: () => timedCommand(host, session.directory, "status", session.id),
  })
  const row = (way: string, report: number[], status: number[]) => ({
    name: `That run's report / its status, ${way}`,
    value: median(report),
    against: median(status),
    unit: "ms",
  })
  return [row("by RPC", times.rpcReport, times.rpcStatus), row("by the command", times.report, times.status)]
}
