// What only shows from inside the host: the plugin's own time, memory and writes.
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { CHECKOUT } from "../harness/home.ts"
import { type Host, startHost } from "../harness/host.ts"
import { write } from "../harness/model.ts"
import { runTurns } from "./long-run.ts"
import { median, range, type Row } from "./measure.ts"
import type { Sample } from "./probe/server.ts"
import { sizedProject } from "./projects.ts"

const STARTS = 5
const FIRST_TURN = 10
const WINDOW_TURNS = 30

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
    await runTurns(host, lastTurn)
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
