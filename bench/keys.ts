// The real TUI in a pseudo-terminal: typing, the Pause key, and stillness when nothing happens.
import { setTimeout as sleep } from "node:timers/promises"
import type { Host } from "../harness/host.ts"
import { hang } from "../harness/model.ts"
import { KEY, openTerminal, type Terminal } from "../harness/terminal.ts"
import { until } from "../harness/until.ts"
import { type Hosts, interleave, median, range, type Row, timed } from "./measure.ts"
import { BRIEF, type Project } from "./projects.ts"
import { floorOf } from "./turns.ts"

const IDLE_MS = 3000
const PANEL_OPENINGS = 9
const KEY_SHOWN_WITHIN_MS = 10_000
/** The composer folds a longer paste into a label, and would then have nothing to draw. */
const PIECE = "a few words of a task ".repeat(5)
const PIECES = Math.floor(31_900 / PIECE.length)

/** The time from typing `keys` until the screen shows `text`. */
const shownAfter = (terminal: Terminal, keys: string, text: string) =>
  timed(async () => {
    terminal.type(keys)
    const deadline = Date.now() + KEY_SHOWN_WITHIN_MS
    while (!terminal.screen().includes(text) && Date.now() < deadline) await sleep(1)
  })

async function typing(composer: Terminal, bar: Terminal): Promise<Row> {
  await bar.send("/loop")
  await bar.see("New loop")
  const typist = async (terminal: Terminal) => {
    for (const _ of range(PIECES)) terminal.paste(PIECE)
    terminal.paste("END")
    await until(() => terminal.screen().includes("END"), terminal.screen)
    let line = "=>"
    terminal.type(KEY.newLine, line)
    await terminal.see(line)
    return () => shownAfter(terminal, "x", (line += "x"))
  }
  const times = await interleave(40, { bar: await typist(bar), composer: await typist(composer) })
  const figures = { value: median(times.bar), against: median(times.composer), unit: "ms" }
  return { name: "A key in a task of 32,000 characters / in the composer", ...figures, atMost: 1.1 }
}

export async function keys({ ours, bare }: Hosts, project: Project): Promise<Row[]> {
  const { directory } = project
  const terminals: Terminal[] = []
  async function open() {
    const session = await ours.session([hang], { directory })
    const terminal = await openTerminal(ours.home, directory, { sessionID: session.id })
    terminals.push(terminal)
    await terminal.slashReady()
    return { session, terminal }
  }
  try {
    const { session, terminal } = await open()
    await session.start(BRIEF)
    async function pauseKey() {
      const request = await until(() => session.requests().find(({ closedAt }) => !closedAt))
      await terminal.see(/Update +Pause/)
      const began = performance.now()
      terminal.type(KEY.leader, "p")
      const closedAt = await until(() => request.closedAt)
      await terminal.see(/Update +Resume/)
      return closedAt - began
    }
    const times = await interleave(9, {
      pause: async () => {
        if ((await session.status()).state === "paused") await session.resume()
        return pauseKey()
      },
      floor: () => floorOf(bare, project),
    })
    const pause = { value: median(times.pause), against: median(times.floor), unit: "ms" }
    await session.stop()

    const { terminal: other } = await open()
    await sleep(IDLE_MS)
    const drawn = terminal.output().length
    await sleep(IDLE_MS)
    const idle = { value: terminal.output().length - drawn, against: 0, unit: "bytes" }
    return [
      { name: "Pause key to the request being closed / the floor", ...pause, atMost: 2 },
      { name: "Drawn in 3 s with no loop", ...idle, atMost: 1 },
      await typing(other, terminal),
    ]
  } finally {
    await Promise.all(terminals.map((terminal) => terminal.close()))
  }
}

/** From the log key to the newest turn on screen. Each opening fetches its rows anew. */
export async function panel(host: Host, session: ReturnType<Host["attach"]>): Promise<Row[]> {
  const { turns } = (await session.status()).used
  const terminal = await openTerminal(host.home, session.directory, { sessionID: session.id, columns: 200 })
  try {
    await terminal.slashReady()
    const times = []
    for (const _ of range(PANEL_OPENINGS)) {
      await sleep(IDLE_MS / 3)
      times.push(await shownAfter(terminal, `${KEY.leader}j`, `Turn ${turns} · 2 steps`))
      terminal.type(KEY.escape)
      await terminal.gone("Loop log")
    }
    return [
      { name: `The panel opens at turn ${turns} / its cap`, value: median(times), against: 100, unit: "ms", atMost: 1 },
    ]
  } finally {
    await terminal.close()
  }
}
