import type { Host } from "../harness/host.ts"
import { type ModelRequest, write } from "../harness/model.ts"
import { until } from "../harness/until.ts"
import { BRIEF, sizedProject } from "./projects.ts"

/** The context fills as with a real model, so the host compacts it now and then. */
const TOKENS_PER_MESSAGE = 500
/** It is full once at the outset too: from the first compaction on, the plugin holds one more copy of the task. */
const FULL_CONTEXT = { input: 195_000, output: 100 }
const LONGEST_RUN_MS = 3_600_000

function reply({ body: { messages }, index, last }: ModelRequest) {
  const usage = index === 1 ? FULL_CONTEXT : { input: TOKENS_PER_MESSAGE * messages.length, output: 100 }
  if (messages.at(-1)?.role === "tool") return { text: "The turn is over.", usage }
  if (/summar/i.test(last) && !last.startsWith("TASK LOOP")) return { text: "## Objective\n- Do the work." }
  return { calls: [write("work.txt", String(index))], usage }
}

/** A session whose loop has run this many turns of two steps, and paused at its limit. */
export async function runTurns(host: Host, turns: number) {
  const session = await host.session([reply], { directory: sizedProject(host, 50).directory })
  await session.start({ ...BRIEF, limits: { turns, steps: null, cost: null } })
  const ended = async () => {
    await session.idle()
    return (await session.status()).state !== "running"
  }
  await until(ended, session.status, LONGEST_RUN_MS)
  const loop = await session.status()
  if (loop.used.turns !== turns) throw new Error(`The long run ended early: ${JSON.stringify(loop)}`)
  return session
}
