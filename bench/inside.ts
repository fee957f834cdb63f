// What only shows from inside the host: the plugin's own time, memory and writes.
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { CHECKOUT } from "../harness/home.ts"
import { type Host, startHost } from "../harness/host.ts"
import { type ModelRequest, write } from "../harness/model.ts"
import { until } from "../harness/until.ts"
import { median, range, type Row } from "./measure.ts"
import type { Sample } from "./probe/server.ts"
import { BRIEF, sizedProject } from "./projects.ts"

const STARTS = 5
const FIRST_TURN = 10
const WINDOW_TURNS = 30
/** The context fills as with a real model, so the host compacts it now and then. */
const TOKENS_PER_MESSAGE = 500
const LONGEST_RUN_MS = 3_600_000

async function probed(plugin: string, measure: (host: Host, samples: () => Sample[]) => Promise<Row[]>) {
  const folder = mkdtempSync(join(tmpdir(), "loop-bar-probe-"))
  const samples = join(folder, "samples.jsonl")
  const host = await startHost({
    plugins: [{ package: join(CHECKOUT, "bench", "probe"), options: { plugin, samples } }],
  })
  try {
    return await measure(host, () => JSON.parse(`[${readFileSync(samples, "utf8").trim().replaceAll("\n", ",")}]`))
  } finally {
    await host.close()
    rmSync(folder, { recursive: true })
  }
}

export const loading = (plugin: string) =>
  probed(plugin, async (host, samples) => {
    const { directory } = sizedProject(host, 50)
    const starts = []
    for (const _ of range(STARTS)) {
      let began = 0
      await host.restart("SIGKILL", () => (began = performance.now()))
      const session = await host.session([write("work.txt", "Hello."), "Hello."], { directory })
      await session.chat("Hello.")
      starts.push((await session.request(1)).at - began)
      await session.idle()
    }
    const value = median(samples().map(({ loadMs }) => loadMs))
    const kept = Math.max(...samples().map(({ writtenBytes, heldBytes }) => writtenBytes + heldBytes))
    return [
      { name: "Loading the plugin / the host's start", value, against: median(starts), unit: "ms", atMost: 0.05 },
      { name: "Written or held for a chat with no loop", value: kept, against: 0, unit: "bytes", atMost: 1 },
    ]
  })

export const longRun = (plugin: string, lastTurn: number) =>
  probed(plugin, async (host, samples) => {
    const reply = ({ body: { messages }, index, last }: ModelRequest) => {
      const usage = { input: TOKENS_PER_MESSAGE * messages.length, output: 100 }
      if (messages.at(-1)?.role === "tool") return { text: "The turn is over.", usage }
      if (/summar/i.test(last) && !last.startsWith("TASK LOOP")) return { text: "## Objective\n- Do the work." }
      return { calls: [write("work.txt", String(index))], usage }
    }
    const session = await host.session([reply], { directory: sizedProject(host, 50).directory })
    await session.start({ ...BRIEF, limits: { turns: lastTurn, steps: null, cost: null } })
    const ended = async () => {
      await session.idle()
      return (await session.status()).state !== "running"
    }
    await until(ended, session.status, LONGEST_RUN_MS)
    const loop = await session.status()
    if (loop.used.turns !== lastTurn) throw new Error(`The long run ended early: ${JSON.stringify(loop)}`)

    const turns = samples().filter((_, step) => step % 2 === 0)
    const perStep = (field: keyof Sample) =>
      turns.map((turn, index) => (turn[field] - (turns[index - 1]?.[field] ?? 0)) / 2)
    const row = (what: string, series: number[], unit: string) => ({
      name: `The plugin's ${what}, turn ${lastTurn} / turn ${FIRST_TURN}`,
      value: median(series.slice(-WINDOW_TURNS)),
      against: median(series.slice(FIRST_TURN, FIRST_TURN + WINDOW_TURNS)),
      unit,
      atMost: 1.2,
    })
    const held = turns.map(({ heldBytes }) => heldBytes)
    return [
      row("time a step", perStep("hookMs"), "ms"),
      row("writes a step", perStep("writtenBytes"), "bytes"),
      row("memory", held, "bytes"),
    ]
  })
