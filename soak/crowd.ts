// Many loops at once in five projects. Each has its own number of turns and its own price a step.
import { setTimeout as sleep } from "node:timers/promises"
import { isDeepStrictEqual } from "node:util"
import { type Answer, decision, type ModelRequest, write } from "../harness/model.ts"
import { until } from "../harness/until.ts"
import { fileExists, range, seeded, type Trial } from "./trial.ts"

const PROJECTS = 5
const MOST_TURNS = 6
const LONGEST_REPLY_MS = 200
const ALL_DONE_WITHIN_MS = 300_000
/** The scripted model's prices, in millionths of a dollar a token. */
const PRICE = { input: 1, output: 10 }

export async function crowd({ host, size, seed, fault }: Trial) {
  const random = seeded(seed)
  const directories = range(PROJECTS).map(() => host.project())

  async function prepare(number: number) {
    const turns = 1 + random(MOST_TURNS)
    const usage = { input: 1000 + number, output: 100 + number }
    const files = range(turns).map((turn) => `loop-${number}-turn-${turn}`)
    const reply = (answer: (request: ModelRequest) => Answer) => {
      const delay = random(LONGEST_REPLY_MS)
      return (request: ModelRequest) => sleep(delay, { ...answer(request), usage })
    }
    const script = files.flatMap((file) => [
      reply(() => ({ calls: [write(file, "done")] })),
      reply(() => ({ text: "The turn is over." })),
    ])
    const claim = reply((request) => ({ calls: [decision(request, { decision: "complete", evidence: "Written." })] }))
    script.splice(-1, 0, claim)
    const steps = script.length
    const expected = {
      verified: true,
      turns,
      steps,
      requests: steps,
      tokens: steps * (usage.input + usage.output),
      microdollars: steps * (usage.input * PRICE.input + usage.output * PRICE.output),
    }
    const session = await host.session(script, { directory: directories[number % PROJECTS] })
    return { session, expected, brief: { task: `Be loop ${number}.`, check: fileExists(files.join(" ")) } }
  }

  const runs = []
  for (const number of range(size)) runs.push(await prepare(number))
  await Promise.all(
    runs.map(async ({ session, expected, brief }) => {
      await session.start(brief)
      const ended = async () => {
        await session.idle()
        return (await session.status()).state !== "running"
      }
      await until(ended, session.status, ALL_DONE_WITHIN_MS)
      const { verified, used, reason, detail } = await session.settled()
      const { turns, steps, tokens, cost } = used
      const requests = session.requests().length
      const actual = { verified, turns, steps, requests, tokens, microdollars: Math.round(cost * 1e6) }
      if (!isDeepStrictEqual(actual, expected))
        fault(session, `Expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)} (${reason}: ${detail}).`)
    }),
  )
  return `${size} loops at once in ${PROJECTS} projects, with ${host.model.requests.length} requests in all.`
}
