// What passes between one model request and the next.
import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import type { Host } from "../harness/host.ts"
import { hang, type ModelRequest, type Reply, write } from "../harness/model.ts"
import { until } from "../harness/until.ts"
import { gapsOf, type Hosts, interleave, median, range, type Row, timed } from "./measure.ts"
import { BRIEF, type Project } from "./projects.ts"

const SLOW_REPLY_MS = 300
const change = () => write("work.txt", randomUUID())
const isTurnEnd = (step: number) => step % 2 === 1
const isJudge = ({ last }: ModelRequest) => last.includes('"verdict"')

type Driver = "loop" | "goal" | "chat"

/** Turns of two steps, an edit and then text, up to a request that is never answered. Chat has one turn of edits. */
async function drive(host: Host, { directory }: Project, driver: Driver, turns: number, replyMs = 0) {
  const steps: ModelRequest[] = []
  let finish = () => {}
  const finished = new Promise<void>((resolve) => (finish = resolve))
  function reply(request: ModelRequest): Reply {
    if (isJudge(request)) return JSON.stringify({ verdict: "continue", reason: randomUUID() })
    const step = steps.push(request) - 1
    if (step < 2 * turns) return isTurnEnd(step) && driver !== "chat" ? "The turn is over." : change()
    finish()
    return hang
  }
  const script = [(request: ModelRequest) => (replyMs > 0 ? sleep(replyMs, reply(request)) : reply(request))]
  // The judge may be asked under another session's name.
  host.model.fallback = script
  const before = host.model.requests.length
  const session = await host.session(script, { directory })
  if (driver === "loop") await session.start(BRIEF)
  else if (driver === "goal") await session.api("POST", "/command", { name: "goal", text: BRIEF.task })
  else await session.chat(BRIEF.task)
  await Promise.race([
    finished,
    until(
      () => steps.length > 2 * turns,
      () => `${driver} stopped`,
      300_000,
    ),
  ])
  const extraRequests = (host.model.requests.length - before - steps.length) / turns
  await (driver === "loop" ? session.stop() : session.api("POST", "/interrupt", {}))
  await session.idle()
  // The first tool of a loop waits for the snapshot and the check at Start.
  const [firstTool = NaN, ...gaps] = gapsOf(steps)
  return {
    extraRequests,
    firstTool,
    betweenTurns: gaps.filter((_, index) => isTurnEnd(index + 1)),
    betweenSteps: gaps.filter((_, index) => !isTurnEnd(index + 1)),
  }
}

type Driven = Awaited<ReturnType<typeof drive>>
const medianOf = (runs: Driven[], field: keyof Driven) => median(runs.flatMap((run) => run[field]))

export async function againstGoal({ ours, bare }: Hosts, project: Project): Promise<Row[]> {
  const { loop, goal } = await interleave(3, {
    loop: () => drive(ours, project, "loop", 4, SLOW_REPLY_MS),
    goal: () => drive(bare, project, "goal", 4, SLOW_REPLY_MS),
  })
  const both = (field: keyof Driven) => ({ value: medianOf(loop, field), against: medianOf(goal, field) })
  return [
    { name: "Extra requests a turn / the built-in's", ...both("extraRequests"), unit: "", atMost: 0 },
    {
      name: "Gap between turns at 300 ms a reply / the built-in's",
      ...both("betweenTurns"),
      unit: "ms",
      atMost: 1 / 7,
    },
  ]
}

export async function againstFloor({ ours, bare }: Hosts, project: Project, rounds: number): Promise<Row[]> {
  const { loop, chat } = await interleave(rounds, {
    loop: () => drive(ours, project, "loop", 6),
    chat: () => drive(bare, project, "chat", 6),
  })
  const floor = { against: medianOf(chat, "betweenSteps"), unit: "ms" }
  const row = (name: string, field: keyof Driven) => ({
    name: `${name}, ${project.name} / the floor`,
    value: medianOf(loop, field),
    ...floor,
  })
  return [
    { ...row("Gap between turns", "betweenTurns"), atMost: 1.25 },
    { ...row("Gap between steps", "betweenSteps"), atMost: 1.25 },
    row("First tool's wait at Start", "firstTool"),
  ]
}

export async function plainChat({ ours, bare }: Hosts, { directory }: Project): Promise<Row[]> {
  const chatOn = (host: Host) => async () => {
    const session = await host.session([...range(3).map(change), "Done."], { directory })
    return timed(() => session.chat(BRIEF.task).then(session.idle))
  }
  const times = await interleave(75, { ours: chatOn(ours), bare: chatOn(bare) })
  const name = "A chat with no loop / without the plugin"
  return [{ name, value: median(times.ours), against: median(times.bare), unit: "ms", atMost: 1.05 }]
}

/** The floor of one short run, for a row that is measured against it elsewhere. */
export async function floorOf(bare: Host, project: Project) {
  return median((await drive(bare, project, "chat", 3)).betweenSteps)
}
