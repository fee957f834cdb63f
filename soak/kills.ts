// Kill the background service at a random moment of two runs, start it again, and see both through.
import { existsSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { complete, type ModelRequest, type Reply, write } from "../harness/model.ts"
import { fileExists, range, seeded, type Session, type Trial } from "./trial.ts"

const RUNS_AT_ONCE = 2
const PARTS = 3
const LONGEST_REPLY_MS = 100
/** Two requests a part, the claim and the closing message. */
const STEPS = 2 * PARTS + 2

/** One file a turn, and then the claim. It goes by the files, as a turn may be cut anywhere. */
function work(request: ModelRequest, directory: string, parts: string[]): Reply {
  if (request.body.messages.at(-1)?.role === "tool") return "The turn is over."
  const missing = parts.find((part) => !existsSync(join(directory, part)))
  return missing ? write(missing, "done") : complete()
}

const isLoopMessage = (message?: ModelRequest["body"]["messages"][number]) =>
  message?.role === "user" && JSON.stringify(message.content).includes("TASK LOOP continues")

export async function kills({ host, size, seed, fault }: Trial) {
  const random = seeded(seed)
  const directories = range(RUNS_AT_ONCE).map(() => host.project())
  const tally = { carriedOn: 0, resumed: 0 }

  async function begin(directory: string, round: number) {
    const parts = range(PARTS).map((part) => `round-${round}-part-${part}`)
    const delays = seeded(random(2 ** 31))
    const session = await host.session(
      [(request) => sleep(delays(LONGEST_REPLY_MS), work(request, directory, parts))],
      {
        directory,
      },
    )
    return { session, brief: { task: "Write the parts.", check: fileExists(parts.join(" ")) } }
  }

  async function seeThrough(session: Session, runID: string) {
    if (!(await session.status())) return fault(session, "The run was lost.")
    let loop = await session.settled()
    tally[loop.reason === "restart" ? "resumed" : "carriedOn"]++
    if (loop.reason === "restart") loop = await session.resume().then(() => session.settled())
    if (!loop.verified) fault(session, `It ended as ${loop.state}, ${loop.reason}: ${loop.detail}`)

    const { runs } = await session.rpc("history")
    if (runs.length !== 1 || runs[0].runID !== runID) fault(session, `The history holds ${runs.length} runs.`)
    const requests = session.requests()
    if (requests.some(({ at }, index) => index > 0 && at < (requests[index - 1]?.closedAt ?? Infinity)))
      fault(session, "Two requests were open at once.")
    const { messages = [] } = requests.at(-1)?.body ?? {}
    if (messages.some((message, index) => isLoopMessage(message) && isLoopMessage(messages[index - 1])))
      fault(session, "A continuation was sent twice.")
    // A request is counted before it is sent, and the kill may fall between the two.
    if (![0, 1].includes(loop.used.steps - requests.length))
      fault(session, `It counted ${loop.used.steps} steps for ${requests.length} requests.`)
  }

  for (const round of range(size)) {
    const runs = await Promise.all(directories.map((directory) => begin(directory, round)))
    const loops = await Promise.all(runs.map(({ session, brief }) => session.start(brief)))
    const requestsFirst = random(STEPS + 1)
    if (requestsFirst > 0) await runs[0]?.session.request(requestsFirst)
    await sleep(random(2 * LONGEST_REPLY_MS))
    await host.restart("SIGKILL")
    await Promise.all(
      runs.map(({ session }, index) =>
        seeThrough(session, loops[index].runID).catch((error) => fault(session, error.message)),
      ),
    )
  }
  return `${size} kills under ${size * RUNS_AT_ONCE} runs. ${tally.carriedOn} runs ended by themselves, and ${tally.resumed} paused with "restart" and ended after Resume.`
}
