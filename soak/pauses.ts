// Pause at a random moment: in a request, a tool, a subagent, a check, between turns or just after an Update.
import { setTimeout as sleep } from "node:timers/promises"
import { complete, type ModelRequest, type Reply, shell, subagent, write } from "../harness/model.ts"
import { until } from "../harness/until.ts"
import { GRACE_MS } from "../src/server/watchdog.ts"
import { fileExists, type Random, range, seeded, type Session, type Trial } from "./trial.ts"

const SESSIONS_AT_ONCE = 4
const PAUSES_PER_SESSION = 25
const MOST_REQUESTS_FIRST = 3
const LONGEST_WAIT_MS = 200
const LONGEST_REPLY_MS = 60
const QUIET_MS = 150
/** A request that was on the wire at the acknowledgement must be closed this soon after it arrives. */
const AT_ONCE_MS = 50

const BRIEF = { task: "Work on.", check: fileExists("never"), limits: { turns: null, failures: null } }

function work(request: ModelRequest, random: Random): Reply {
  if (request.body.messages.at(-1)?.role === "tool" && random(3) > 0) return "The turn is over."
  const change = write(request.parentID ? "helper.txt" : "work.txt", `${request.sessionID} ${request.index}`)
  if (request.parentID) return change
  const others = [complete(), subagent(), subagent({ background: true }), shell("git status", { background: true })]
  return others[random(2 * others.length)] ?? change
}

export async function pauses({ host, size, seed, fault }: Trial) {
  const tally = { pauses: 0, stops: 0, inRequest: 0, onTheWire: 0, requests: 0 }

  async function expectSilence(session: Session, control: "pause" | "stop", quietMs: number) {
    const sentAt = performance.now()
    await session[control]()
    const acknowledgedAt = performance.now()
    await sleep(quietMs)
    // On a slow machine, a turn that should not have begun may not have asked the model yet.
    await session.idle()
    const recent = session.allRequests().filter(({ closedAt = Infinity }) => closedAt > sentAt)
    if (control === "pause" && recent.some(({ at }) => at < sentAt)) tally.inRequest++
    for (const { at, closedAt = Infinity, answeredAt = Infinity, parentID, last } of recent) {
      const late = at > acknowledgedAt
      const openMs = closedAt - Math.max(at, acknowledgedAt)
      if (openMs <= AT_ONCE_MS && !(late && answeredAt < closedAt)) tally.onTheWire += Number(late)
      else {
        const who = parentID ? "A subagent's request" : "A request"
        const times = `came at ${Math.round(at - acknowledgedAt)} ms and stayed open for ${Math.round(openMs)} ms`
        fault(session, `${who} ${times} after ${control}: ${last.slice(0, 120)}`)
      }
    }
    const queued = await session.inbox()
    if (queued.length > 0) fault(session, `Left queued after ${control}: ${JSON.stringify(queued).slice(0, 400)}`)
  }

  async function runSession(directory: string, count: number, random: Random) {
    const choices = seeded(random(2 ** 31))
    const script = [(request: ModelRequest) => sleep(choices(LONGEST_REPLY_MS), work(request, choices))]
    const session = await host.session(script, { directory })
    host.model.subagentScript(session.id, script)
    for (const index of range(count + 1)) {
      const requests = session.allRequests().length + random(MOST_REQUESTS_FIRST + 1)
      await (index === 0 ? session.start(BRIEF) : session.resume())
      // By requests first, so that a slow machine gets as far into a turn as a quick one.
      await until(() => session.allRequests().length >= requests, session.status)
      await sleep(random(LONGEST_WAIT_MS))
      if (random(5) === 0) await session.update({ task: `Work on, part ${index}.` })
      // Some stay quiet for long enough that the plugin's watchdog has looked again.
      const quietMs = random(20) === 0 ? 1.5 * GRACE_MS : QUIET_MS
      await expectSilence(session, index < count ? "pause" : "stop", quietMs)
      tally[index < count ? "pauses" : "stops"]++
    }
    tally.requests += session.allRequests().length
  }

  await Promise.all(
    range(SESSIONS_AT_ONCE).map(async (lane) => {
      const random = seeded(seed * SESSIONS_AT_ONCE + lane)
      const directory = host.project()
      for (let left = size / SESSIONS_AT_ONCE; left > 0; left -= PAUSES_PER_SESSION)
        await runSession(directory, Math.min(left, PAUSES_PER_SESSION), random)
    }),
  )
  return `${tally.pauses} pauses and ${tally.stops} stops among ${tally.requests} requests. ${tally.inRequest} pauses met an open request. ${tally.onTheWire} requests were on the wire at the acknowledgement and were closed at once, unanswered.`
}
