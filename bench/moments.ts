// The two moments at which the plugin has real work: Start, and a claim.
import { execFile } from "node:child_process"
import { promisify } from "node:util"
import type { Host } from "../harness/host.ts"
import { complete, hang, read } from "../harness/model.ts"
import { until } from "../harness/until.ts"
import { type Hosts, interleave, median, type Row, timed } from "./measure.ts"
import { BRIEF, type Project } from "./projects.ts"

const SLOWEST_MS = 300_000

export async function start({ ours, bare }: Hosts, { name, directory }: Project, rounds: number): Promise<Row[]> {
  const firstRequest = (host: Host, loop: boolean) => async () => {
    const session = await host.session([hang], { directory, title: "Start" })
    const began = performance.now()
    await (loop ? session.start(BRIEF) : session.chat(BRIEF.task))
    const { at } = await session.request(1)
    await (loop ? session.stop() : session.api("POST", "/interrupt", {}))
    await session.idle()
    return at - began
  }
  const { loop, chat } = await interleave(rounds, { loop: firstRequest(ours, true), chat: firstRequest(bare, false) })
  const figures = { value: median(loop), against: median(chat), unit: "ms" }
  return [{ name: `Start to the first request, ${name} / a plain prompt`, ...figures, atMost: 1.5 }]
}

export async function verdict({ ours }: Hosts, project: Project, rounds: number): Promise<Row[]> {
  const { name, directory } = project
  const listening = new AbortController()
  const events = await ours.server.listen(listening.signal)

  /** A run's first verdict, from the call of the tool to its result. */
  async function claim() {
    const work = () => {
      project.change()
      return read("src/part0/file1.js")
    }
    const session = await ours.session([read("src/part0/file1.js"), work, complete(), "Done."], { directory })
    await session.start(BRIEF)
    await until(() => session.requests()[3], session.status, SLOWEST_MS)
    const loop = await session.settled()
    if (!loop.verified) throw new Error(`The claim was not verified: ${JSON.stringify(loop)}`)
    const lastAt = (type: string) =>
      events.findLast((event) => event.type === type && event.data.sessionID === session.id)?.at ?? NaN
    const { rows } = await session.rpc("log")
    const { seconds } = rows.find((row: { occasion?: string }) => row.occasion === "claim")
    return lastAt("session.tool.success") - lastAt("session.tool.called") - seconds * 1000
  }
  const status = () => timed(() => promisify(execFile)("git", ["status"], { cwd: directory, maxBuffer: 2 ** 28 }))

  const times = await interleave(rounds, { claim, status })
  listening.abort()
  const figures = { value: median(times.claim), against: median(times.status), unit: "ms" }
  return [{ name: `A verdict on 200 changes, ${name} / git status`, ...figures, atMost: 3 }]
}
